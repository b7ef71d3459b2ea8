import type { Counts } from '@/lib/lessons/judge/list';
import { formatNumber } from '../ui/format';

const UNREADABLE = 'could not read';

export function formatFired({ fired }: Counts): string {
  return fired === null ? UNREADABLE : formatNumber(fired);
}

/** "3 of 4", counting only the firings that could be judged. */
export function formatHelped({ fired, helped, notHelped }: Counts): string {
  if (helped === null || notHelped === null) return UNREADABLE;
  if (helped + notHelped === 0) return fired === 0 ? '–' : 'cannot tell';
  return `${formatNumber(helped)} of ${formatNumber(helped + notHelped)}`;
}
