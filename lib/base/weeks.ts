// Days and weeks follow the owner's time zone, and weeks start on Monday.
import { addWeeks } from 'date-fns/addWeeks';
import { startOfISOWeek } from 'date-fns/startOfISOWeek';

/** The start of the week that holds `time`, or of one so many weeks later. */
export function weekStart(time: number, weeksLater = 0): number {
  return startOfISOWeek(addWeeks(time, weeksLater)).getTime();
}

/** `2026-03-01`. */
export function localDate(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The starts of the last `count` weeks, oldest first. */
export function recentWeeks(now: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => weekStart(now, index + 1 - count));
}
