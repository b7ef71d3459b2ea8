// What an apply changed, written before any file is: an undo is exact, and a killed apply can be finished.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { type FileEdit, readExact } from '../files/edits';
import { readJson } from '../files/jsonc';
import { safeName } from '../files/names';
import { FORMAT_VERSION } from '../files/schema';
import { writeJson } from '../files/write';
import { homePath, type Pantry } from '../pantry/pantry';

const content = z.nullable(z.string());
const journalSchema = z.object({
  edits: z.array(z.object({ file: z.string(), before: content, after: content })),
  /** The folders that had to be made. */
  folders: z.array(z.string()),
  /** The id of the `accepted` line, if applying is what accepted the proposal. */
  acceptance: z.optional(z.string()),
});

export type Journal = z.infer<typeof journalSchema>;

const journalFile = (pantry: Pantry, id: string) => path.join(homePath(pantry), 'applied', `${safeName(id)}.json`);

export function readJournal(pantry: Pantry, id: string): Journal | null {
  return readJson(journalFile(pantry, id), journalSchema);
}

export function writeJournal(pantry: Pantry, id: string, journal: Journal): void {
  writeJson(journalFile(pantry, id), { v: FORMAT_VERSION, ...journal });
}

export function removeJournal(pantry: Pantry, id: string): void {
  fs.rmSync(journalFile(pantry, id), { force: true });
}

/** The edits of an apply that was cut short, if nobody has touched its files since. */
export function interruptedEdits(pantry: Pantry, id: string): FileEdit[] | null {
  const edits = readJournal(pantry, id)?.edits;
  return edits?.every(({ file, before, after }) => [before, after].includes(readExact(file))) ? edits : null;
}
