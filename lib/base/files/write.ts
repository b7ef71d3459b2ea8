import writeFileAtomic from 'write-file-atomic';
import { makeFolderFor } from './private';
import { readBytes } from './text';

/**
 * Replaces a file in one step, through a symlink and keeping its mode: a reader sees the old content or the new.
 * Equal content is not written. Returns whether the file changed.
 */
export function writeFile(
  file: string,
  content: string | Buffer,
  options: { mode?: number; fsync?: boolean } = {},
): boolean {
  const bytes = Buffer.from(content);
  const before = readBytes(file);
  if (before?.equals(bytes)) return false;
  const newMode = makeFolderFor(file);
  writeFileAtomic.sync(file, bytes, { mode: before ? undefined : newMode, ...options });
  return true;
}

export function writeJson(file: string, value: unknown): boolean {
  return writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
