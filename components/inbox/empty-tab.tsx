import { CircleCheck, Inbox } from 'lucide-react';
import type { LastHarvest } from '@/lib/history/last-harvest';
import type { InboxList } from '@/lib/views/inbox/list';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import { formatCount } from '../ui/format';
import { LinkButton } from '../ui/link';
import { Page } from '../ui/page';
import { EmptyState, NoMatches } from '../ui/states';
import { Funnel } from './funnel';
import { Unapplied } from './unapplied';

const OTHER_TABS = {
  queued: { title: 'Nothing is queued', why: 'A proposal waits here while its kind is locked, or the inbox is full.' },
  snoozed: { title: 'Nothing is snoozed', why: 'A snoozed proposal waits here for a week, with its days paused.' },
  decided: { title: 'Nothing is decided yet', why: 'Proposals stay here after your verdict, with what came of them.' },
};

interface EmptyTabProps {
  list: InboxList;
  harvest: LastHarvest | null;
  unapplied: ProposalTitle[];
}

export function EmptyTab({ list: { tab, counts, isFiltered }, harvest, unapplied }: EmptyTabProps) {
  if (isFiltered) return <NoMatches clearHref={`/signals?tab=${tab}`} className="border-0" />;
  if (tab !== 'open') {
    return (
      <EmptyState icon={<Inbox />} title={OTHER_TABS[tab].title} className="border-0">
        {OTHER_TABS[tab].why}
      </EmptyState>
    );
  }

  const queued = counts.find((each) => each.tab === 'queued')?.count ?? 0;
  const hasProposals = counts.some(({ count }) => count > 0);
  return (
    <Page className="max-w-4xl">
      <EmptyState
        icon={hasProposals ? <CircleCheck className="text-good" /> : <Inbox />}
        title={hasProposals ? 'You are all caught up' : 'No proposals yet'}
        className="border-0 py-2"
        action={
          queued > 0 && <LinkButton href="/signals?tab=queued">See {formatCount(queued, 'queued proposal')}</LinkButton>
        }
      >
        A pattern becomes a proposal once it has come up in three sessions. Keep working, and it will appear here.
      </EmptyState>
      {unapplied.length > 0 && <Unapplied proposals={unapplied} />}
      {harvest && <Funnel harvest={harvest} />}
    </Page>
  );
}
