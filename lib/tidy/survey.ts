import { messageOf } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { locateProject } from '@/lib/core/projects/locate';
import { recordedProjects } from '@/lib/core/record/record';
import { listProjects } from '@/lib/history/sessions/projects';
import { findBase } from './check';
import { readHistory } from './history';
import { type ItemType, totalBytes } from './item';
import { listItems } from './list';
import { type ReadSessions, siteAt } from './site';

/** What a project could give back, or why that could not be told. */
export type Survey =
  { bytes: number; counts: Record<Exclude<ItemType, 'remote-branch'>, number> } | { failure: string };

function isRepository(project: string): boolean {
  try {
    const location = locateProject(project);
    return location.gitDir !== null && location.project === project;
  } catch {
    return true; // Its survey says why it cannot be read.
  }
}

/** The repositories that a session, `init` or an earlier run has made known, and that are still there. */
export function knownRepositories(pantry: Pantry): string[] {
  const projects = [
    ...listProjects(pantry).flatMap(({ path }) => clonesOf(pantry).of(path)),
    ...recordedProjects(pantry),
    ...readHistory(pantry).runs.map(({ project }) => project),
  ];
  return [...new Set(projects)].filter((project) => !isMarked(pantry, project, 'excluded') && isRepository(project));
}

/** Step 3 alone, against the local default branch: merely opening a page contacts no remote. */
export async function surveyProject(pantry: Pantry, project: string, readSessions: ReadSessions): Promise<Survey> {
  try {
    const site = siteAt(pantry, project, readSessions);
    const base = site && (await findBase(site)).base;
    if (!site || !base) return { failure: 'No default branch was found.' };
    const { items } = await listItems(site, base);
    const count = (type: ItemType) => items.filter((item) => item.type === type).length;
    const counts = { worktree: count('worktree'), branch: count('branch'), cache: count('cache') };
    return { bytes: totalBytes(items), counts };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
