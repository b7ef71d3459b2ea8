import fs from 'node:fs';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { expandHome } from '@/lib/base/files/names';
import { iso } from '@/lib/base/time';
import { configuredFolders, isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { namesakeNames } from '@/lib/core/projects/names';
import { allSessions } from './all';

export interface KnownProject {
  path: string;
  name: string;
  /** Subagents are not counted. */
  sessions: number;
  harnesses: string[];
  lastAt: string | null;
  excluded: boolean;
  private: boolean;
}

/** The projects in the index or the config, the busiest first. Excluded ones are listed, so that they can be let back in. */
export function listProjects(pantry: Pantry): KnownProject[] {
  const rows = allSessions(openIndex(pantry));
  const byProject = new Map<string, typeof rows>(configuredFolders(pantry).map((project) => [project, []]));
  for (const row of rows) {
    if (row.project === null || row.parent !== null) continue;
    const own = byProject.get(row.project) ?? [];
    own.push(row);
    byProject.set(row.project, own);
  }
  const namesakes = namesakeNames([...byProject.keys()]);
  return [...byProject]
    .map(([project, own]) => ({
      path: project,
      name: namesakes[project] ?? (path.win32.basename(project) || project),
      sessions: own.length,
      harnesses: [...new Set(own.map(({ harness }) => harness))].sort(),
      lastAt: own.length === 0 ? null : iso(own.reduce((last, { lastAt }) => Math.max(last, lastAt), 0)),
      excluded: isMarked(pantry, project, 'excluded'),
      private: isMarked(pantry, project, 'private'),
    }))
    .sort((a, b) => b.sessions - a.sessions || a.path.localeCompare(b.path));
}

/** The project that the owner means by a path, by a folder inside it, or by a name that only one project has. */
export function resolveProject(pantry: Pantry, given: string): string {
  const projects = listProjects(pantry);
  const folder = expandHome(given, pantry.userHome);
  const exact = projects.find(({ path }) => path === given || path === folder);
  const clones = clonesOf(pantry);
  if (exact) return clones.projectOf(exact.path);
  const [named, ...others] = projects.filter((one) => [one.name, path.win32.basename(one.path)].includes(given));
  if (named && others.length > 0) {
    const paths = [named, ...others].map(({ path }) => path).join(', ');
    throw new PantryError('usage', `Several projects are named "${given}": ${paths}. Give the whole path.`);
  }
  // A mistyped name must not pass for a subfolder of the repository that the owner happens to be in.
  return clones.projectOf(named?.path ?? (fs.existsSync(folder) ? locateWorkplace(folder).project : folder));
}
