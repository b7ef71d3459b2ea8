import fs from 'node:fs';
import path from 'node:path';
import { keep } from './site';

const BARE_REPOSITORY = ['HEAD', 'objects', 'refs'];

/**
 * The bytes that deleting a folder would free, following no link. A file with a hard link elsewhere, as in a pnpm
 * store, frees nothing. It refuses a folder that holds another repository or another disk, or cannot be read.
 */
export async function measure(root: string, { isCheckout = false } = {}): Promise<number> {
  const device = fs.lstatSync(path.dirname(root)).dev;
  const linksSeen = new Map<number, number>();
  const pending = [root];
  let bytes = 0;
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const place = path.relative(root, folder) || '.';
    if (fs.lstatSync(folder).dev !== device) keep(`Another disk is mounted in it (${place}).`);
    // Waiting once a folder lets a server go on answering during a long walk.
    const names = await fs.promises.readdir(folder);
    const isRepository = names.includes('.git') || BARE_REPOSITORY.every((name) => names.includes(name));
    if (isRepository && !(isCheckout && folder === root)) keep(`It holds a nested repository (${place}).`);

    for (const name of names) {
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file);
      if (stats.isDirectory()) pending.push(file);
      if (!stats.isFile()) continue;
      const seen = (linksSeen.get(stats.ino) ?? 0) + 1;
      if (seen < stats.nlink) linksSeen.set(stats.ino, seen);
      else bytes += stats.size;
    }
  }
  return bytes;
}
