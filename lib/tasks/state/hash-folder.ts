import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';

const MAX_FILES = 50_000;
const MAX_HASHED_BYTES = 8 * 1024 * 1024;
/** With no `.gitignore` to go by, these are taken to hold what tools generate. */
const GENERATED = /^(\.git|\.hg|\.svn|node_modules|\.venv|__pycache__|\.\w+_cache|\.cache|\.next|\.DS_Store)$/;

function contentId(file: string, entry: fs.Dirent): string {
  if (entry.isSymbolicLink()) return `link ${fs.readlinkSync(file)}`;
  const { size, mtimeMs } = fs.statSync(file);
  return size > MAX_HASHED_BYTES ? `${size} ${mtimeMs}` : hash('sha256', fs.readFileSync(file));
}

/** A content id for each file of a folder outside git, by its path with forward slashes. Links are not followed. */
export function hashFolder(root: string, isWork: (file: string) => boolean): Map<string, string> {
  const found = new Map<string, fs.Dirent>();
  const folders = [''];
  for (const folder of folders) {
    for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
      const file = `${folder}${entry.name}${entry.isDirectory() ? '/' : ''}`;
      if (GENERATED.test(entry.name) || !isWork(file)) continue;
      if (entry.isDirectory()) folders.push(file);
      else if (entry.isFile() || entry.isSymbolicLink()) found.set(file, entry);
    }
    if (found.size > MAX_FILES) {
      throw new PantryError(
        'refused',
        `${root} is outside git and holds over 50,000 files, too many to fingerprint. Work in the project's own folder, or run git init.`,
      );
    }
  }
  return new Map([...found].map(([file, entry]) => [file, contentId(path.join(root, file), entry)]));
}
