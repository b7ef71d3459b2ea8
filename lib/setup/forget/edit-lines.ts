import fs from 'node:fs';
import path from 'node:path';
import { parseRecord } from '@/lib/base/files/schema';
import { listFolder, readText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';

/** A change to one file. A `content` of `null` deletes it. */
export interface FileChange {
  path: string;
  content: string | null;
}

export type Line = Record<string, unknown>;

export const deleted = (file: string): FileChange => ({ path: file, content: null });

export function filesIn(folder: string, matches: (name: string) => boolean): string[] {
  return listFolder(folder)
    .filter(matches)
    .map((name) => path.join(folder, name));
}

export function parseLines(text: string): Line[] {
  return text.split('\n').flatMap<Line>((line) => parseRecord(line) ?? []);
}

export const linesOf = (file: string): Line[] => parseLines(readText(file) ?? '');

/** What `edit` would make of a log: it returns the same line to keep it, another to replace it, or `null` to drop it. */
export function editLines(file: string, edit: (line: Line) => Line | null): FileChange[] {
  const before = readText(file) ?? '';
  const lines = before.split('\n').flatMap((text) => {
    const line = parseRecord(text);
    if (!line) return text; // There is no telling whose line it is, so it stays.
    const edited = edit(line);
    if (edited === null) return [];
    return edited === line ? text : JSON.stringify(edited);
  });
  const after = lines.join('\n');
  return after === before ? [] : [{ path: file, content: after.trim() === '' ? null : after }];
}

export function applyChange({ path: file, content }: FileChange): void {
  if (content === null) fs.rmSync(file, { recursive: true, force: true });
  else writeFile(file, content);
}
