import path from 'node:path';
import type { Pantry } from '../pantry/pantry';
import { projectFolderName } from '../projects/folder-name';
import { homeRecord } from './record';

/** A project's runs and approvals. They stay in the data folder, even when its record is shared. */
export function runsFolder(pantry: Pantry, project: string): string {
  return path.join(path.dirname(homeRecord(pantry, project).signals), 'runs');
}

export function runWorktreesFolder({ home }: Pantry, project: string): string {
  return path.join(home, 'worktrees', projectFolderName(project));
}

/** In the data folder: what the last scheduled `beat` printed. */
export const BEAT_LOG = 'beat.log';
