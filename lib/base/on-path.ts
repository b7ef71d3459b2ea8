import fs from 'node:fs';
import path from 'node:path';
import type { Machine } from './machine';

export function isOnPath({ env }: Pick<Machine, 'env'>, program: string): boolean {
  const folders = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter(Boolean);
  return folders.some((folder) =>
    ['', '.exe', '.cmd'].some((ending) => fs.existsSync(path.join(folder, program + ending))),
  );
}
