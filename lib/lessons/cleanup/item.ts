import path from 'node:path';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import type { Lesson, Trigger } from '../files/lesson';
import { lessonPlaces } from '../files/places';
import type { Firing } from '../judge/firings';

export interface CleanupItem {
  /** The same in every listing, so that an approval can name it. */
  id: string;
  type:
    | 'counters'
    | 'trigger'
    | 'skill'
    | 'merge'
    | 'conflict'
    | 'archive'
    | 'expired'
    | 'dead-pointer'
    | 'size'
    | 'automate';
  /** The lessons that it is about. */
  lessons: string[];
  reason: string;
  /** What a yes would do. `null` for advice, which the clean-up cannot carry out. */
  action: string | null;
  /** Whether `--yes` takes it. */
  ticked: boolean;
  /** Ready to paste into a session. */
  prompt?: string;
}

/** An item together with the work behind it. */
export interface Chore extends CleanupItem {
  /** Reads the files as they are then, so that several chores can change one lesson in turn. */
  carryOut?(): void;
}

export interface Site {
  pantry: Pantry;
  location: Location;
  lessons: Lesson[];
  /** Everyone's: a lesson that a teammate needs is not idle. */
  firingsOf(lesson: Lesson): Firing[];
  /** The triggers that this clean-up has dropped so far, which a merge must not put back. */
  dropped: Set<Trigger>;
}

export function advice(type: CleanupItem['type'], subject: string, lessons: Lesson[], reason: string): Chore {
  return { id: `${type}:${subject}`, type, lessons: lessons.map(({ id }) => id), reason, action: null, ticked: false };
}

/** Whether it has a file of its own in the checkout. Other projects rely on the rest, or the owner wrote their file. */
export function isOwnedBy({ location }: Site, { origin, file }: Lesson): boolean {
  return origin === 'project' && path.dirname(file) === lessonPlaces(location.checkout).knowledge;
}
