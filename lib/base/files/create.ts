import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../errors';

/** Writes a private file whole, unless another process got there first: a hard link never replaces a file. */
export function createJson(file: string, value: unknown): void {
  const draft = `${file}.${crypto.randomUUID()}`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(draft, `${JSON.stringify(value)}\n`, { flush: true, mode: 0o600 });
    fs.linkSync(draft, file);
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
