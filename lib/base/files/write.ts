import fs from 'node:fs';
import { makeFolderFor } from './private';
import { readBytes } from './text';

function keepOwner(draft: string, { uid, gid }: fs.Stats): void {
  try {
    fs.chownSync(draft, uid, gid);
  } catch {
    // Only root may give a file away.
  }
}

/**
 * Replaces a file in one step, through a symlink and keeping its mode: a reader sees the old content or the new.
 * Equal content is not written. Returns whether the file changed.
 *
 * `write-file-atomic` will not do: it ignores how much of its one write went through, so a full disk cuts the file short.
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
  const old = before && fs.statSync(file);
  const mode = options.mode ?? old?.mode ?? newMode;
  const target = old ? fs.realpathSync(file) : file;
  const draft = `${target}.${Math.floor(Math.random() * 2 ** 32)}`;
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx', mode, flush: options.fsync ?? true });
    if (old) keepOwner(draft, old);
    // The umask may have taken some of it away.
    if (mode !== undefined && fs.statSync(draft).mode !== (mode | fs.constants.S_IFREG)) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
  return true;
}

export function writeJson(file: string, value: unknown): boolean {
  return writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
