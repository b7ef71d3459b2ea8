import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onExit } from 'signal-exit';

/** Works in a new temporary folder, which is removed afterwards, even if a signal ends this process. */
export async function inScratchFolder<T>(name: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `pantry-signals-${name}-`)));
  const remove = () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  const forgetExit = onExit(remove, { alwaysLast: true });
  try {
    return await work(folder);
  } finally {
    forgetExit();
    remove();
  }
}
