import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { appendJudgements, type FiringResult } from './firings';
import { readShelf, requireLesson } from './list';
import { firingsByLesson } from './score';

export interface Overruling {
  lesson: string;
  outcome: FiringResult;
  /** The session in which it fired; the latest by default. */
  session?: string;
}

/** Records the owner's word on whether a lesson helped. No later harvest replaces it. */
export function overrule(pantry: Pantry, location: Location, { lesson: id, outcome, session }: Overruling) {
  const { lessons, firings } = readShelf(pantry, location);
  const lesson = requireLesson(lessons, id);
  if (!firings)
    throw new PantryError('invalid', 'The log of firings cannot be read. "pantry-signals lessons" says why.');
  const firing = firingsByLesson(firings)(lesson).findLast(
    (one) => one.isOwn && (session ?? one.session) === one.session,
  );
  if (!firing) {
    throw new PantryError('not-found', `${lesson.id} has not fired${session ? ` in session ${session}` : ''}.`);
  }
  appendJudgements(pantry, location, 'owner', [{ firing, outcome, reason: 'You said so.' }]);
  return { id: lesson.id, session: firing.session, outcome };
}
