// Days and weeks follow the owner's time zone, and weeks start on Monday.

function localMidnight(time: number, daysLater: number): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** The start of the week that holds `time`, or of one so many weeks later. */
export function weekStart(time: number, weeksLater = 0): number {
  const sinceMonday = (new Date(time).getDay() + 6) % 7;
  return localMidnight(time, 7 * weeksLater - sinceMonday);
}

/** `2026-03-01`. */
export function localDate(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The starts of the last `count` weeks, oldest first. */
export function recentWeeks(now: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => weekStart(now, index + 1 - count));
}
