import { differenceInCalendarISOWeeks } from 'date-fns/differenceInCalendarISOWeeks';
import { iso } from '@/lib/base/time';
import { weekStart } from '@/lib/base/weeks';

const FEWEST_BARS = 12;
const MOST_BARS = 26;

export interface Timeline {
  weeksPerBar: number;
  /** Oldest first, up to this week. `from` is ISO. */
  bars: { from: string; count: number }[];
}

/** Counts sightings by week, or by several weeks where the history is long. */
export function timelineOf(times: readonly number[], now: number): Timeline {
  const first = times.reduce((earliest, time) => Math.min(earliest, time), now);
  const weeks = differenceInCalendarISOWeeks(now, first) + 1;
  const weeksPerBar = Math.ceil(weeks / MOST_BARS);
  const length = Math.max(FEWEST_BARS, Math.ceil(weeks / weeksPerBar));
  const starts = Array.from({ length }, (_, index) => weekStart(now, 1 - (length - index) * weeksPerBar));
  const bars = starts.map((from, index) => {
    const until = starts[index + 1] ?? Number.POSITIVE_INFINITY;
    return { from: iso(from), count: times.filter((time) => time >= from && time < until).length };
  });
  return { weeksPerBar, bars };
}
