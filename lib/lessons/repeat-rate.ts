import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import { DAY, utcDate } from '../pantry/time';
import { pastMoments } from './history';
import type { Lesson } from './lesson';
import { foldMoment, foldPattern, matchesFolded } from './match';

const WEEK = 7 * DAY;
const WEEKS_SHOWN = 12;
/** The epoch began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;

export interface ErrorWeek {
  /** Its Monday, in UTC. */
  week: string;
  /** Failed commands that printed something. */
  errors: number;
  /** Those that match the error trigger of a lesson written before them. */
  covered: number;
  /** `null` in a week with no errors. */
  rate: number | null;
}

const mondayOf = (time: number) => Math.floor((time - FIRST_MONDAY) / WEEK) * WEEK + FIRST_MONDAY;

/** The repeat-error rate of the last twelve weeks, oldest first, from the first week that had an error. */
export function repeatErrorRate(pantry: Pantry, project: string, lessons: readonly Lesson[]): ErrorWeek[] {
  const since = mondayOf(pantry.now()) - (WEEKS_SHOWN - 1) * WEEK;
  const triggers = lessons
    .filter(({ expired }) => !expired)
    .flatMap(({ triggers: own, created }) =>
      own.filter(({ on }) => on === 'error').map((trigger) => ({ pattern: foldPattern(trigger), from: created ?? 0 })),
    );
  const weeks = Array.from({ length: WEEKS_SHOWN }, (_, index) => {
    return { week: utcDate(since + index * WEEK), errors: 0, covered: 0 };
  });
  for (const { at, text } of pastMoments(openIndex(pantry), project, 'error', since)) {
    const week = weeks[(mondayOf(at) - since) / WEEK];
    if (!week) continue;
    const output = foldMoment({ on: 'error', text }, project);
    week.errors++;
    if (triggers.some(({ pattern, from }) => from <= at && matchesFolded('error', pattern, output))) week.covered++;
  }
  const first = weeks.findIndex(({ errors }) => errors > 0);
  return (first < 0 ? [] : weeks.slice(first)).map((week) => {
    return { ...week, rate: week.errors > 0 ? week.covered / week.errors : null };
  });
}
