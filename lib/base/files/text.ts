import fs from 'node:fs';
import { PantryError, systemCode } from '../errors';

const MAX_TEXT_FILE_BYTES = 64 * 1024 * 1024;

export function isMissing(error: unknown): boolean {
  return systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR';
}

/** A file's bytes, or `null` if there is no such file. Any other failure throws: it must not pass for "empty". */
export function readBytes(file: string): Buffer | null {
  const stats = statIfExists(file);
  if (!stats) return null;
  if (!stats.isFile()) throw new PantryError('invalid', `${file} is not a regular file.`);
  if (stats.size > MAX_TEXT_FILE_BYTES) throw new PantryError('invalid', `${file} is over the limit of 64 MB.`);
  return fs.readFileSync(file);
}

function decode(bytes: Buffer): string {
  // Windows editors and PowerShell save UTF-16, always with a byte order mark.
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString('utf16le');
  if (bytes[0] === 0xfe && bytes[1] === 0xff && bytes.length % 2 === 0) return bytes.swap16().toString('utf16le');
  return bytes.toString('utf8');
}

/** A file's text with no byte order mark and `\n` line ends, however it was saved. `null` if there is no such file. */
export function readText(file: string): string | null {
  const bytes = readBytes(file);
  return (
    bytes &&
    decode(bytes)
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
  );
}

export function statIfExists(file: string): fs.Stats | null {
  try {
    return fs.statSync(file, { throwIfNoEntry: false }) ?? null;
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

/** The names in a folder, sorted; none if there is no such folder. */
export function listFolder(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** Changes whenever the file does. */
export function stampOf(stats: fs.Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ino}`;
}
