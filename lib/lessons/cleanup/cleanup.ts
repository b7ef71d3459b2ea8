import { messageOf, PantryError, type Problem } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { loadTasks } from '@/lib/tasks/state/load';
import { refreshIndexes } from '../files/generate';
import { Reader } from '../files/reader';
import { readShelf, type Shelf } from '../judge/list';
import { firingsByLesson } from '../judge/score';
import { duplicateLessons } from './duplicates';
import { expiredLessons, idleLessons } from './idle';
import type { Chore, CleanupItem, Site } from './item';
import { deadPointers } from './pointers';
import { lessonsToAutomate, staleCounters, weakTriggers } from './scores';
import { longFiles } from './size';
import { missingFailureModes } from './skills';

export type { CleanupItem };

export interface CleanupPlan {
  items: CleanupItem[];
  problems: Problem[];
}

export interface CleanupResult {
  done: string[];
  /** What was approved and not done. */
  skipped: { id: string; reason: string }[];
}

/** In the order in which they are carried out: a lesson's file is edited before it is moved. */
function findChores(
  pantry: Pantry,
  folder: string,
  shelf?: Shelf,
): { site: Site; chores: Chore[]; problems: Problem[] } {
  const location = locateWorkplace(folder);
  const { lessons: all, firings, problems } = shelf ?? readShelf(pantry, location);
  const lessons = all.filter(({ worktree }) => !worktree);
  const site: Site = { dropped: new Set(), pantry, location, lessons, firingsOf: firingsByLesson(firings ?? []) };
  const reader = new Reader();
  const taskStarts = () => loadTasks(pantry, location).tasks.map(({ startedAt }) => startedAt);
  // With no log to go by, every lesson would look idle.
  const isScored = firings !== null && lessons.length > 0;

  const merges = duplicateLessons(site);
  const merging = new Set(merges.flatMap((merge) => (merge.ticked ? merge.lessons : [])));
  const idle = isScored ? idleLessons(site, reader.attempt(folder, taskStarts) ?? []) : [];
  const chores = [
    ...(isScored ? [...staleCounters(site), ...weakTriggers(site)] : []),
    ...missingFailureModes(site),
    ...merges,
    ...idle.filter((chore) => !chore.lessons.some((id) => merging.has(id))),
    ...expiredLessons(site),
    ...deadPointers(site, reader),
    ...longFiles(site, reader),
    ...(isScored ? lessonsToAutomate(site) : []),
  ];
  return { site, chores, problems: [...problems, ...reader.problems] };
}

/** What a clean-up of a checkout's lessons proposes. It writes nothing in the project. */
export function planCleanup(pantry: Pantry, project: string, shelf?: Shelf): CleanupPlan {
  const { chores, problems } = findChores(pantry, project, shelf);
  return { items: chores.map(({ carryOut: _, ...item }) => item), problems };
}

/**
 * The items that a bare `--yes` approves. In an agent's shell that yes is not the owner's, so it leaves confirmed
 * lessons as they are; the agent passes back the ids that the owner approved.
 */
export function approvedByYes(pantry: Pantry, project: string): string[] {
  const { site, chores } = findChores(pantry, project);
  const isAgent = enclosingHarnesses(pantry).length > 0;
  const confirmed = new Set(site.lessons.filter(({ status }) => status === 'confirmed').map(({ id }) => id));
  const needsOwner = ({ type, lessons }: Chore) => type !== 'counters' && lessons.some((id) => confirmed.has(id));
  return chores.filter((chore) => chore.ticked && !(isAgent && needsOwner(chore))).map(({ id }) => id);
}

/** Carries out exactly the approved items that still apply. One that fails is reported, and the rest go on. */
export function runCleanup(pantry: Pantry, project: string, approved: readonly string[]): CleanupResult {
  const { site, chores } = findChores(pantry, project);
  const [listed, chosen] = [new Set(chores.map(({ id }) => id)), new Set(approved)];
  const result: CleanupResult = {
    done: [],
    skipped: approved
      .filter((id) => !listed.has(id))
      .map((id) => ({ id, reason: 'It is not on the list, or no longer.' })),
  };
  for (const { id, carryOut } of chores.filter((chore) => chosen.has(chore.id))) {
    try {
      if (!carryOut) throw new PantryError('refused', 'It is advice, with nothing to carry out.');
      carryOut();
      result.done.push(id);
    } catch (error) {
      result.skipped.push({ id, reason: messageOf(error) });
    }
  }
  if (result.done.length > 0) refreshIndexes(site.location.checkout);
  return result;
}
