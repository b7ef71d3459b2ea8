// What an apply changed, written before any file is: an undo is exact, and a killed apply can be finished.

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { FileEdit } from '@/lib/base/files/edits';
import { readJson } from '@/lib/base/files/jsonc';
import { safeName } from '@/lib/base/files/names';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { listFolder, readExact, statIfExists } from '@/lib/base/files/text';
import { writeJson } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { withMaskedWords } from './masked-words';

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
  const journal = readJson(journalFile(pantry, id), journalSchema);
  return journal && { ...journal, edits: journal.edits.map(withMaskedWords) };
}

/** Puts each line of every journal through `redact`, which is told the edit that the line belongs to. */
export function redactJournals(pantry: Pantry, redact: (line: string, edit: FileEdit) => string): void {
  const redacted = (edit: FileEdit) => {
    const clean = (text: string | null) => text?.replace(/.+/g, (line) => redact(line, edit)) ?? null;
    return { ...edit, before: clean(edit.before), after: clean(edit.after) };
  };
  for (const name of listFolder(path.join(pantry.home, 'applied')).filter((file) => file.endsWith('.json'))) {
    const id = path.basename(name, '.json');
    const journal = readJson(journalFile(pantry, id), journalSchema);
    if (journal) writeJournal(pantry, id, { ...journal, edits: journal.edits.map(redacted) });
  }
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

/** Removes the half-written `<file>.<number>` that a killed write leaves beside its target. */
export function sweepInterrupted(pantry: Pantry, id: string): void {
  const startedAt = statIfExists(journalFile(pantry, id))?.mtimeMs ?? Infinity;
  for (const { file, after } of readJournal(pantry, id)?.edits ?? []) {
    const folder = path.dirname(file);
    const drafts = listFolder(folder)
      .map((name) => path.join(folder, name))
      .filter((draft) => draft.replace(/\.\d+$/, '') === file && draft !== file);
    // A backup of the owner's may be named the same way, but is older or holds something else.
    const isOurs = (draft: string) => fs.statSync(draft).mtimeMs >= startedAt && ['', after].includes(readExact(draft));
    for (const draft of drafts.filter(isOurs)) fs.rmSync(draft);
  }
}
