import path from 'node:path';
import { checksum, slugify } from '../files/names';

/** Where hooks keep what they know. It is in the data folder, out of an agent's reach and out of git's. */
export function hooksFolder(home: string): string {
  return path.join(home, 'hooks');
}

export function projectHooksFolder(home: string, project: string): string {
  return path.join(
    hooksFolder(home),
    'projects',
    `${slugify(path.basename(project)) || 'project'}-${checksum(project)}`,
  );
}
