import { PantryError } from '@/lib/base/errors';
import { setFields } from '@/lib/base/files/front-matter';
import { utcDate } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { currentSession, enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { openTask } from '@/lib/tasks/state/open';
import { readTree } from '@/lib/tasks/state/tree';
import { assess } from '@/lib/tasks/verify/assess';
import { saveLesson } from '../change/save';
import { addToList } from '../files/front-matter-lists';
import { loadAllLessons } from '../files/load';
import { requireLesson } from '../judge/list';

export interface Confirmation {
  id: string;
  status: 'confirmed';
  /** `null` if it was confirmed already. */
  by: 'owner' | 'receipt' | null;
}

const OWNER_ROUTE = 'The owner can confirm it in their own terminal, or on the Lessons page.';

function confirm(pantry: Pantry, location: Location, id: string, by: 'owner' | 'receipt', proof: string): Confirmation {
  const lesson = requireLesson(loadAllLessons(pantry, location).lessons, id);
  if (lesson.status === 'confirmed') return { id: lesson.id, status: 'confirmed', by: null };
  saveLesson(pantry, lesson, (markdown) => {
    setFields(markdown, { status: 'confirmed' });
    addToList(markdown.frontMatter, ['evidence'], [`${utcDate(pantry.now())} confirmed by ${proof}`]);
  });
  return { id: lesson.id, status: 'confirmed', by };
}

export function confirmAsOwner(pantry: Pantry, location: Location, id: string): Confirmation {
  return confirm(pantry, location, id, 'owner', 'the owner');
}

export function confirmByRun(pantry: Pantry, location: Location, id: string, run: string): Confirmation {
  return confirm(pantry, location, id, 'receipt', `the passing checks of ${run}`);
}

async function requirePassingReceipt(pantry: Pantry, location: Location, session: string | null): Promise<string> {
  const refusal = (cause: string) =>
    new PantryError(
      'refused',
      `Only a passing "task verify" receipt or the owner confirms a lesson. ${cause}\n${OWNER_ROUTE}`,
    );
  try {
    const open = openTask(pantry, location, session);
    const { status, stale } = assess(open.task, (await readTree(pantry, location)).fingerprint, pantry.now());
    if (status === 'COMPLETE') return open.session;
    throw refusal(stale.length > 0 ? `The receipt is stale: ${stale.join(', and ')}.` : `This task is ${status}.`);
  } catch (error) {
    throw error instanceof PantryError && error.code === 'not-found' ? refusal(error.message) : error;
  }
}

/**
 * Confirms a guess from the command line. In an agent's shell, or when a session is named, that takes a current
 * passing receipt of the session's task. Anywhere else the caller is the owner.
 */
export async function confirmLesson(pantry: Pantry, location: Location, id: string, session?: string) {
  if (session === undefined && enclosingHarnesses(pantry).length === 0) return confirmAsOwner(pantry, location, id);
  requireLesson(loadAllLessons(pantry, location).lessons, id);
  const verified = await requirePassingReceipt(
    pantry,
    location,
    session ?? currentSession(pantry, location)?.session ?? null,
  );
  return confirm(pantry, location, id, 'receipt', `a passing receipt in session ${verified}`);
}
