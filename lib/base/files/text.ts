import { isUtf8 } from 'node:buffer';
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

/** Keeps a byte order mark. A byte that is not UTF-8 becomes U+FFFD, and costs nothing around it. */
export function readExact(file: string): string | null {
  return readBytes(file)?.toString('utf8') ?? null;
}

/** Without what git or an editor changes unasked: a byte order mark and line ends. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

const markOf = (text: string | null) => (text?.startsWith('\uFEFF') ? '\uFEFF' : '');

export function withLineEndsOf(original: string, text: string): string {
  return original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/** `text` with the byte order mark and line ends of the file that it replaces. */
export function savedLike(original: string | null, text: string): string {
  return markOf(original) + withLineEndsOf(original ?? '', text);
}

/** Plain text to edit, and the way back to the file's bytes. Mixed line ends stay, since they could not be put back. */
export function unpackText(raw: string | null): { text: string; repack(text: string): string } {
  const plain = plainText(raw ?? '');
  if (savedLike(raw, plain) === raw) return { text: plain, repack: (text) => savedLike(raw, text) };
  return { text: raw?.slice(markOf(raw).length) ?? '', repack: (text) => markOf(raw) + text };
}

function notUtf8(file: string): PantryError {
  return new PantryError('invalid', `${file} is not UTF-8 text. Save it as UTF-8.`);
}

/** A file's text with no byte order mark and `\n` line ends. `null` if there is no such file. */
export function readText(file: string): string | null {
  const text = readExact(file);
  // Such as UTF-16, which would otherwise read as a file that says nothing.
  if (text?.startsWith('\uFFFD\uFFFD')) throw notUtf8(file);
  return text && plainText(text);
}

/** Like `readExact`, but it refuses a file that writing the text back would damage. */
export function readForEditing(file: string): string | null {
  const bytes = readBytes(file);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw notUtf8(file);
  return bytes?.toString('utf8') ?? null;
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
