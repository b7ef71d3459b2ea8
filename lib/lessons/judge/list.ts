import { PantryError, type Problem } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Lesson, type TriggerOn, titleOf } from '../files/lesson';
import { type LoadedLessons, loadAllLessons } from '../files/load';
import { shownPath } from '../files/places';
import { Reader } from '../files/reader';
import { type Firing, readFirings } from './firings';
import { countedByHand, firingsByLesson, type Rung, rungOf, type Tally, tally, tallyTrigger } from './score';

/** Each count is `null` when the log of firings could not be read. */
export type Counts = { [Key in keyof Tally]: Tally[Key] | null };

const UNREADABLE: Counts = { fired: null, helped: null, notHelped: null, cannotTell: null, precision: null };

export interface ScoredLesson
  extends Counts,
    Pick<Lesson, 'id' | 'status' | 'type' | 'scope' | 'text' | 'evidence' | 'check' | 'expired' | 'origin'> {
  title: string;
  rung: Rung;
  /** Relative to the checkout, or starting with `~/`. */
  file: string;
  /** The other checkout that it was written in, and alone fires in. */
  worktree: string | null;
  /** ISO. */
  created: string | null;
  triggers: ({ on: TriggerOn; match: string } & Counts)[];
  /** The owner's own, the latest first. */
  firings: (Pick<Firing, 'id' | 'session' | 'harness' | 'on' | 'outcome' | 'reason' | 'judgedBy'> & { at: string })[];
}

/** All that is known of a checkout's lessons. Reading it writes nothing in the project, and needs no database. */
export interface Shelf extends LoadedLessons {
  /** `null` if the log could not be read. */
  firings: Firing[] | null;
}

export function readShelf(pantry: Pantry, location: Location): Shelf {
  const { problems, ...loaded } = loadAllLessons(pantry, location);
  const reader = new Reader();
  const firings = readFirings(pantry, location, reader);
  return { ...loaded, firings, problems: [...problems, ...reader.problems] };
}

export function requireLesson<T extends { id: string }>(lessons: readonly T[], id: string): T {
  const lesson = lessons.find((candidate) => candidate.id.toLowerCase() === id.trim().toLowerCase());
  if (lesson) return lesson;
  throw new PantryError('not-found', `There is no lesson ${id} here. List them with: pantry-signals lessons`);
}

/** The lessons with their scores. A library's lessons for another major version are left for the clean-up to list. */
export function scoreLessons(pantry: Pantry, { checkout }: Location, { lessons, firings }: Shelf): ScoredLesson[] {
  const loaded = lessons.filter(({ expired, origin }) => !(expired && origin === 'library'));
  const firingsOf = firingsByLesson(firings ?? []);
  return loaded.map((lesson) => {
    const { id, status, type, scope, text, evidence, check, expired, origin, created } = lesson;
    const own = firingsOf(lesson).filter(({ isOwn }) => isOwn);
    return {
      id,
      status,
      ...(firings ? tally(own, countedByHand(lesson)) : UNREADABLE),
      type,
      scope,
      rung: rungOf(lesson),
      title: titleOf(lesson),
      text,
      evidence,
      check,
      expired,
      origin,
      file: shownPath(pantry, checkout, lesson.file),
      worktree: lesson.worktree ?? null,
      created: created === null ? null : iso(created),
      triggers: lesson.triggers.map((trigger) => ({
        on: trigger.on,
        match: trigger.match,
        ...(firings ? tallyTrigger(lesson, trigger, own) : UNREADABLE),
      })),
      firings: own.toReversed().map(({ id, at, session, harness, on, outcome, reason, judgedBy }) => {
        return { id, at: iso(at), session, harness, on, outcome, reason, judgedBy };
      }),
    };
  });
}

export function listLessons(pantry: Pantry, location: Location): { lessons: ScoredLesson[]; problems: Problem[] } {
  const shelf = readShelf(pantry, location);
  return { lessons: scoreLessons(pantry, location, shelf), problems: shelf.problems };
}
