export const MINUTE = 60_000;
export const HOUR = 3_600_000;
export const DAY = 86_400_000;

export function iso(time: number): string {
  return new Date(time).toISOString();
}

/** `2026-03-01`, in UTC. */
export function utcDate(time: number): string {
  return iso(time).slice(0, 10);
}
