// Taking entries out of a file cannot tell whether an empty `"hooks": {}`, or the file itself, was there before.
// An origin notes that difference, and nothing else: settings may hold keys, so no copy of them is kept.
import path from 'node:path';
import { applyPatch, createPatch } from 'diff';
import * as z from 'zod/mini';
import { stableId } from '@/lib/base/files/ids';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

const FILE = 'connected-files.json';

const originSchema = z.object({
  /** Of the file's text with the entries taken out again. `null` if `init` made the file. */
  hash: z.nullable(z.string()),
  /** From that text to the original. */
  patch: z.string(),
});
const originsSchema = z.object({ files: z.record(z.string(), originSchema), folders: z.array(z.string()) });

export type Origin = z.infer<typeof originSchema>;
/** By file, and the folders that `init` made. */
export type Origins = z.infer<typeof originsSchema>;

export function readOrigins({ home }: Pantry): Origins {
  return readJson(path.join(home, FILE), originsSchema) ?? { files: {}, folders: [] };
}

export function saveOrigins(pantry: Pantry, origins: Origins): void {
  writeFile(homePath(pantry, FILE), `${JSON.stringify({ v: FORMAT_VERSION, ...origins }, null, 2)}\n`, { mode: 0o600 });
}

export function originFrom(original: string | null, stripped: string): Origin {
  if (original === null) return { hash: null, patch: '' };
  const patch = original === stripped ? '' : createPatch('', stripped, original, '', '', { context: 0 });
  return { hash: stableId(stripped), patch };
}

/** What a file goes back to once its entries are out. `null` removes it. */
export function restored(stripped: string, origin: Origin | undefined): string | null {
  if (origin?.hash !== stableId(stripped)) return stripped || null;
  const original = origin.patch === '' ? stripped : applyPatch(stripped, origin.patch);
  return original === false ? stripped : original;
}

/** The folders that have to be made for this file. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || statIfExists(folder) ? [] : [folder, ...missingFolders(folder)];
}
