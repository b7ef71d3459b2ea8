import fs from 'node:fs';
import { isRecord } from '../files/schema';
import { readText } from '../files/text';
import { writeFile } from '../files/write';

/** A change to one file. A `content` of `null` deletes it. */
export interface FileChange {
  path: string;
  content: string | null;
}

type Line = Record<string, unknown>;

function parseLine(text: string): Line | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined; // There is no telling whose line it is, so it stays.
  }
}

/** What `edit` would make of a log: it returns the same line to keep it, another to replace it, or `null` to drop it. */
export function editLines(file: string, edit: (line: Line) => Line | null): FileChange[] {
  const before = readText(file) ?? '';
  const lines = before.split('\n').flatMap((text) => {
    const line = parseLine(text);
    const edited = line && edit(line);
    if (edited === null) return [];
    return edited === line ? text : JSON.stringify(edited);
  });
  const after = lines.join('\n');
  return after === before ? [] : [{ path: file, content: after.trim() === '' ? null : after }];
}

export function applyChange({ path, content }: FileChange): void {
  if (content === null) fs.rmSync(path, { recursive: true, force: true });
  else writeFile(path, content);
}
