import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';

export const TABS = ['open', 'queued', 'snoozed', 'decided'] as const;
export type Tab = (typeof TABS)[number];

export function tabOf(proposal: Pick<Proposal, 'status' | 'snoozedUntil'>): Tab {
  if (!isUndecided(proposal)) return 'decided';
  if (proposal.snoozedUntil) return 'snoozed';
  return proposal.status === 'open' ? 'open' : 'queued';
}
