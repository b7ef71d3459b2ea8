export const DROP_REASONS = {
  malformed: 'not in the form that was asked for',
  'unknown-id': 'an id that the packet does not have',
  'false-quote': 'a quote that is not in its prompt',
  duplicate: 'given twice',
  rejected: 'a pattern that you rejected',
  overruled: 'a proposal that you have edited, decided or brought back',
  hazardous: 'a command that forces, skips a check or deletes widely',
  'bad-edit': 'an edit to a file or text that was not shown',
  unanswered: 'a pattern that was left out',
} as const;

export type DropReason = keyof typeof DROP_REASONS;

/** What came of one answer, or of several. */
export interface Tally {
  /** Proposals that are new. */
  found: number;
  merged: number;
  setAside: number;
  /** True habits with nothing to write. */
  queued: number;
  rewritten: number;
  /** The parts of the answers that failed a check. */
  dropped: Partial<Record<DropReason, number>>;
}

export const emptyTally = (): Tally => ({ found: 0, merged: 0, setAside: 0, queued: 0, rewritten: 0, dropped: {} });

export function countDropped({ dropped }: Tally, reason: DropReason, count = 1): void {
  if (count > 0) dropped[reason] = (dropped[reason] ?? 0) + count;
}

export function addTally(total: Tally, more: Tally): void {
  for (const key of ['found', 'merged', 'setAside', 'queued', 'rewritten'] as const) total[key] += more[key];
  for (const [reason, count] of Object.entries(more.dropped)) countDropped(total, reason as DropReason, count);
}
