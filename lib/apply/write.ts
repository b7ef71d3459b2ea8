import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import type { FileEdit } from '@/lib/base/files/edits';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';

export function setContent(file: string, content: string | null): void {
  if (content === null) fs.rmSync(file, { force: true });
  else writeFile(file, content);
}

/** The folders that these edits would have to make. */
export function missingFolders(edits: readonly FileEdit[]): string[] {
  const missingAbove = (file: string): string[] => {
    const folder = path.dirname(file);
    return statIfExists(folder) ? [] : [folder, ...missingAbove(folder)];
  };
  return unique(edits.flatMap(({ file }) => missingAbove(file)));
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (statIfExists(folder)?.isDirectory() && listFolder(folder).length === 0) fs.rmdirSync(folder);
  }
}
