import type { Status } from '@/lib/signals/proposals/proposal';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Badge, type Tone } from '../ui/badge';
import { formatCount } from '../ui/format';

const FEW_DAYS = 3;

const STATUSES: Record<Status, { label: string; tone: Tone }> = {
  open: { label: 'Open', tone: 'accent' },
  queued: { label: 'Queued', tone: 'neutral' },
  accepted: { label: 'Accepted', tone: 'good' },
  edited: { label: 'Edited', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'bad' },
  ignored: { label: 'Ignored', tone: 'neutral' },
};

export function StatusBadge({ status, snoozedUntil }: { status: Status; snoozedUntil?: string | null }) {
  if (snoozedUntil) return <Badge>Snoozed</Badge>;
  return <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>;
}

export function daysLeftInWords(daysLeft: number): string {
  return `${formatCount(daysLeft, 'day')} left`;
}

/** What a row of the list says at its end: only what its tab does not say already. */
export function RowStatus({ proposal, isNew }: { proposal: ProposalView; isNew: boolean }) {
  const { status, daysLeft, decidedAt, appliedAt, snoozedUntil } = proposal;
  if (appliedAt) return <Badge tone="good">Applied</Badge>;
  if (decidedAt) return <StatusBadge status={status} />;
  if (daysLeft === null || snoozedUntil) return null;
  if (daysLeft <= FEW_DAYS) return <Badge tone="warn">{daysLeftInWords(daysLeft)}</Badge>;
  return isNew && <span className="font-medium text-accent text-xs leading-5">New</span>;
}
