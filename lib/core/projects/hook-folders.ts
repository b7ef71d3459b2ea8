import path from 'node:path';
import { projectFolderName } from './folder-name';

/** Where hooks keep what they know. It is in the data folder, out of an agent's reach and out of git's. */
export function hooksFolder(home: string): string {
  return path.join(home, 'hooks');
}

export function projectHooksFolder(home: string, project: string): string {
  return path.join(hooksFolder(home), 'projects', projectFolderName(project));
}
