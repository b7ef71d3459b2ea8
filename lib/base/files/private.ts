import fs from 'node:fs';
import path from 'node:path';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
const OTHERS = 0o077;

/** Windows has no such modes: there, the profile's own access list keeps others out. */
export function isOpenToOthers({ mode }: fs.Stats): boolean {
  return process.platform !== 'win32' && (mode & OTHERS) !== 0;
}

/** Makes the folder that will hold `file`, and returns the mode for a new file: what is made in a private folder is private. */
export function makeFolderFor(file: string): number | undefined {
  const folder = path.dirname(file);
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  if (stats) return (stats.mode & OTHERS) === 0 ? PRIVATE_FILE : undefined;
  const mode = folder === file ? undefined : makeFolderFor(folder);
  fs.mkdirSync(folder, { recursive: true, mode: mode && PRIVATE_FOLDER });
  return mode;
}

/** Takes away all rights but the owner's. Links are not followed. */
export function makePrivate(file: string, { recursive }: { recursive: boolean }): void {
  try {
    const stats = fs.lstatSync(file);
    if (stats.isSymbolicLink()) return;
    if (isOpenToOthers(stats)) fs.chmodSync(file, stats.mode & PRIVATE_FOLDER);
    if (!recursive || !stats.isDirectory()) return;
    for (const name of fs.readdirSync(file)) makePrivate(path.join(file, name), { recursive });
  } catch {
    // It is gone by now, or on a disk that is read-only or keeps no modes.
  }
}
