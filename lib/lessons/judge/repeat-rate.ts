import { localDate, recentWeeks, weekStart } from '@/lib/base/weeks';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { foldMoment, foldPattern, matchesFolded } from '../fire/match';
import { pastMoments } from './history';
import { type DatedLesson, spansInForce } from './spans-seen';

const WEEKS_SHOWN = 12;

export interface ErrorWeek {
  /** Its Monday, in the owner's time zone. */
  week: string;
  /** Failed commands that printed something. */
  errors: number;
  /** Those that match an error trigger that was in force at the time. */
  covered: number;
  /** `null` in a week with no errors. */
  rate: number | null;
}

/** The repeat-error rate of the last twelve weeks, oldest first, from the first week that had an error. */
export function repeatErrorRate(pantry: Pantry, project: string, lessons: readonly DatedLesson[]): ErrorWeek[] {
  const starts = recentWeeks(pantry.now(), WEEKS_SHOWN);
  const triggers = spansInForce(pantry, project, lessons).map(({ match, ...span }) => ({
    ...span,
    pattern: foldPattern({ on: 'error', match }),
  }));
  const weeks = starts.map((start) => ({ week: localDate(start), errors: 0, covered: 0 }));
  for (const { at, text } of pastMoments(openIndex(pantry), project, 'error', starts[0])) {
    const week = weeks[starts.indexOf(weekStart(at))];
    if (!week) continue;
    const output = foldMoment({ on: 'error', text }, project);
    week.errors++;
    if (
      triggers.some(({ pattern, from, until }) => from <= at && at <= until && matchesFolded('error', pattern, output))
    )
      week.covered++;
  }
  const first = weeks.findIndex(({ errors }) => errors > 0);
  return (first < 0 ? [] : weeks.slice(first)).map((week) => {
    return { ...week, rate: week.errors > 0 ? week.covered / week.errors : null };
  });
}
