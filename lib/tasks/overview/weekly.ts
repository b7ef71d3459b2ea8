import { localDate, recentWeeks, weekStart } from '@/lib/base/weeks';
import type { Agreement, Delivery } from '../contract/facts';
import type { Effort } from './effort';

export interface Measured {
  startedAt: number;
  sessions: readonly string[];
  agreement: Agreement;
  delivery: Delivery | null;
  firstTry: boolean | null;
  effort: Effort | null;
}

/** Counts and means over some tasks. A mean of none is `null`. */
export interface Tally {
  tasks: number;
  /** Sessions with a finish line, by how it came about. The gate never asked in an `unasked` one. */
  agreed: number;
  selfSet: number;
  unasked: number;
  skips: number;
  met: number;
  missed: number;
  notVerified: number;
  firstTryPasses: number;
  firstTryFailures: number;
  sessionsPerTask: number | null;
  turnsPerTask: number | null;
  minutesPerTask: number | null;
}

export interface Week extends Tally {
  /** Its Monday. */
  week: string;
}

function mean(values: readonly number[]): number | null {
  if (values.length === 0) return null;
  return Math.round((10 * values.reduce((sum, value) => sum + value, 0)) / values.length) / 10;
}

export function tally(tasks: readonly Measured[], skips: number): Tally {
  const count = (test: (task: Measured) => boolean) => tasks.filter(test).length;
  // A session with several tasks counts once.
  const agreements = new Map(
    tasks.flatMap(({ sessions, agreement }) => sessions.map((id) => [id, agreement] as const)),
  );
  const sessionsWith = (wanted: Agreement) => [...agreements.values()].filter((each) => each === wanted).length;
  const efforts = tasks.flatMap(({ effort }) => effort ?? []);
  return {
    tasks: tasks.length,
    agreed: sessionsWith('agreed'),
    selfSet: sessionsWith('self-set'),
    unasked: sessionsWith(null),
    skips,
    met: count(({ delivery }) => delivery === 'met'),
    missed: count(({ delivery }) => delivery === 'missed'),
    notVerified: count(({ delivery }) => delivery === 'not verified'),
    firstTryPasses: count(({ firstTry }) => firstTry === true),
    firstTryFailures: count(({ firstTry }) => firstTry === false),
    sessionsPerTask: mean(tasks.map(({ sessions }) => sessions.length)),
    turnsPerTask: mean(efforts.map(({ turns }) => turns)),
    minutesPerTask: mean(efforts.map(({ minutes }) => minutes)),
  };
}

/** The last `count` weeks, oldest first. A task counts in the week in which it began. */
export function weeklyTallies(
  tasks: readonly Measured[],
  skippedAt: readonly number[],
  now: number,
  count: number,
): Week[] {
  return recentWeeks(now, count).map((start) => ({
    week: localDate(start),
    ...tally(
      tasks.filter(({ startedAt }) => weekStart(startedAt) === start),
      skippedAt.filter((at) => weekStart(at) === start).length,
    ),
  }));
}
