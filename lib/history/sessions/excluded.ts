import { hasMarks, isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allSessions } from './all';

/** What was stored before its project was excluded. It is hidden and not removed, since the mark can be taken away. */
export interface Excluded {
  /** The sessions that ran in an excluded folder of a project that is not excluded as a whole. */
  sessions: ReadonlySet<string>;
  has(item: { project: string | null; session?: string }): boolean;
}

/** `null` if nothing is excluded. */
export function loadExcluded(pantry: Pantry): Excluded | null {
  if (!hasMarks(pantry, 'excluded')) return null;
  const isExcluded = (folder: string | null) => isMarked(pantry, folder, 'excluded');
  const inPart = allSessions(openIndex(pantry)).filter(({ project, cwd }) => isExcluded(cwd) && !isExcluded(project));
  const sessions = new Set(inPart.map(({ id }) => id));
  return { sessions, has: ({ project, session = '' }) => isExcluded(project) || sessions.has(session) };
}
