import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { resolveProject } from '@/lib/history/sessions/projects';
import { backlogProjects, requireRunnable } from '@/lib/runs/backlog/backlog';
import type { JsonOption } from '../output';

export interface ProjectOptions extends JsonOption {
  project?: string;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const CHECK_FLAG = ['--check <command>', 'a command that must pass; give it once for each', collect] as const;
export const SCOPE_FLAG = ['--scope <path>', 'a path or glob that may change; by default any', collect] as const;
export const PROBE_FLAG = ['--probe <command>', 'a command that shows whether a landing works', collect] as const;
export const PROJECT_FLAG = ['--project <path>', 'this project only, by its path or name'] as const;

export function folderMeant(pantry: Pantry, { project }: ProjectOptions): string {
  return project === undefined ? process.cwd() : resolveProject(pantry, project);
}

/** `shown` is the named project, or the one that the command runs in, or else all. An id is looked for in `searched`. */
export function projectsMeant(pantry: Pantry, options: ProjectOptions) {
  const folder = folderMeant(pantry, options);
  const isInOne = options.project !== undefined || locateProject(folder).gitDir !== null;
  const own = isInOne ? [requireRunnable(pantry, folder).project] : [];
  const all = backlogProjects(pantry, own);
  return { all, shown: isInOne ? own : all, searched: options.project === undefined ? all : own };
}
