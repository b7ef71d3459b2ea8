'use client';

import { formatDistanceStrict } from 'date-fns/formatDistanceStrict';
import { createContext, type ReactNode, use } from 'react';

/** The server's clock and zone, so that server and browser write the same text. */
interface Clock {
  now: number;
  timeZone: string;
}

export const ClockContext = createContext<Clock>({ now: 0, timeZone: 'UTC' });

export function ClockProvider({ children, ...clock }: Clock & { children: ReactNode }) {
  return <ClockContext value={clock}>{children}</ClockContext>;
}

const DAY = { month: 'short', day: 'numeric' } as const;
const STYLES = {
  day: DAY,
  date: { ...DAY, year: 'numeric' },
  minute: { ...DAY, year: 'numeric', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' },
} as const;
const JUST_NOW_MS = 60_000;

// Making a formatter costs far more than using one.
const formatters = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: number, style: keyof typeof STYLES, timeZone: string): string {
  const key = `${style} ${timeZone}`;
  const formatter = formatters.get(key) ?? new Intl.DateTimeFormat('en-US', { ...STYLES[style], timeZone });
  formatters.set(key, formatter);
  return formatter.format(time);
}

/** `at` is ISO or epoch milliseconds. */
export function Time({ at, as = 'date' }: { at: string | number; as?: keyof typeof STYLES | 'relative' }) {
  const { now, timeZone } = use(ClockContext);
  const date = new Date(at);
  const time = date.getTime();
  if (Number.isNaN(time)) return 'an unknown time';
  const relative = () =>
    Math.abs(now - time) < JUST_NOW_MS
      ? 'just now'
      : formatDistanceStrict(time, now, { addSuffix: true, roundingMethod: 'floor' });
  return (
    // Browsers differ from Node in the odd comma.
    <time
      dateTime={date.toISOString()}
      title={formatTime(time, 'minute', timeZone)}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {as === 'relative' ? relative() : formatTime(time, as, timeZone)}
    </time>
  );
}
