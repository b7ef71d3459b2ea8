// Checksums of files before and after `init` changed them, by which its edits are told from the owner's work.
import path from 'node:path';
import * as z from 'zod/mini';
import type { FileEdit } from '@/lib/base/files/edits';
import { stableId } from '@/lib/base/files/ids';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { plainText, readText } from '@/lib/base/files/text';
import { writeJson } from '@/lib/base/files/write';
import { homePath, type Pantry } from '../pantry/pantry';
import { realPath } from './locate';

const FILE = 'own-edits.json';
const schema = z.object({ files: z.record(z.string(), z.object({ before: z.array(z.string()), after: z.string() })) });

const sumOf = (text: string | null) => stableId(plainText(text ?? ''));
const keyOf = (file: string) => stableId(realPath(file));
const readEdits = ({ home }: Pantry) => readJson(path.join(home, FILE), schema)?.files ?? {};

/** For edits that have just been made. */
export function noteOwnEdits(pantry: Pantry, edits: readonly FileEdit[]): void {
  const files = readEdits(pantry);
  for (const { file, before, after } of edits) {
    const earlier = files[keyOf(file)];
    const chain = earlier?.after === sumOf(before) ? earlier.before : [];
    files[keyOf(file)] = { before: [...new Set([...chain, sumOf(before)])], after: sumOf(after) };
  }
  writeJson(homePath(pantry, FILE), { v: FORMAT_VERSION, files });
}

/** Whether the product's edits are all that lies between a file's `committed` text and its text now. */
export async function hasOnlyOwnEdits(
  pantry: Pantry,
  file: string,
  committed: () => Promise<string>,
): Promise<boolean> {
  const edit = readEdits(pantry)[keyOf(file)];
  return edit !== undefined && edit.after === sumOf(readText(file)) && edit.before.includes(sumOf(await committed()));
}
