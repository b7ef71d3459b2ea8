import { EmptyTab } from '@/components/inbox/empty-tab';
import { FirstHarvest, FirstLook, NoTranscripts } from '@/components/inbox/first-run';
import { Inbox } from '@/components/inbox/inbox';
import { InboxOverview } from '@/components/inbox/overview';
import { Problems } from '@/components/ui/problems';
import { configFile } from '@/lib/core/config/config';
import { isPartlyRead, lastHarvest } from '@/lib/history/last-harvest';
import { listSources } from '@/lib/history/sources/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { showInbox } from '@/lib/views/inbox/list';
import { overviewOf } from '@/lib/views/inbox/overview';
import { listUnapplied } from '@/lib/views/inbox/unapplied';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';
import { drawEffects } from './effects';

export const metadata = { title: 'Inbox' };

export default async function InboxPage(props: SearchProps) {
  const query = await queryOf(props);
  return renderPage('Inbox', async (pantry) => {
    const board = logDueOutcomes(pantry);
    const harvest = lastHarvest(pantry);
    const hasNothing = board.proposals.length === 0 && board.problems.length === 0;
    if (hasNothing && !harvest) return <FirstHarvest />;
    const overview = isPartlyRead(pantry) ? null : overviewOf(pantry, board);
    if (hasNothing && harvest?.funnel.sessions === 0 && !overview?.findings.some(({ type }) => type === 'waiting')) {
      return <NoTranscripts sources={await listSources(pantry)} configFile={configFile(pantry.home)} />;
    }

    const list = showInbox(pantry, board, query, pageNumber(query.page));
    return (
      <>
        {overview ? <InboxOverview overview={overview} setAside={board.setAside.length} /> : <FirstLook />}
        <Problems problems={board.problems} className="mx-4 mb-3" />
        <Inbox
          list={list}
          newIds={overview?.since ? overview.newProposals : []}
          effects={drawEffects(pantry, board, list.proposals)}
          empty={
            list.proposals.length === 0 && (
              <EmptyTab list={list} harvest={harvest} unapplied={listUnapplied(pantry, board)} />
            )
          }
        />
      </>
    );
  });
}
