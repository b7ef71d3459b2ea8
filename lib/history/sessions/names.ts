import fs from 'node:fs';
import path from 'node:path';
import { sessions } from '@/db/schema';
import { isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { namesakeNames } from '@/lib/core/projects/names';
import { recordedProjects } from '@/lib/core/record/record';
import { cloneOfSession } from './clone';

/** The names of the projects and clones that their folder's name does not tell apart, by path. */
export function namesakesOf(pantry: Pantry): Record<string, string> {
  const rows = openIndex(pantry)
    .selectDistinct({ project: sessions.project, clone: cloneOfSession })
    .from(sessions)
    .all();
  const folders = [...rows.flatMap(({ project, clone }) => [project, clone]), ...recordedProjects(pantry)];
  const clones = clonesOf(pantry);
  const isShown = (folder: string) => clones.projectOf(folder) === folder || fs.existsSync(folder);
  return namesakeNames(
    folders
      .filter((folder) => folder !== null)
      .filter((folder) => isShown(folder) && !isMarked(pantry, folder, 'excluded')),
  );
}

/** Names a project by its folder, and by as much of the path above as tells it from a namesake. */
export function projectNamer(pantry: Pantry): (project: string) => string {
  const namesakes = namesakesOf(pantry);
  return (project) => namesakes[project] ?? (path.win32.basename(project) || project);
}
