import { History } from 'lucide-react';
import { ExportLinks } from '@/components/outcomes/export-links';
import { OutcomeTable } from '@/components/outcomes/outcome-table';
import { FacetFilters } from '@/components/ui/facet-filters';
import { Filter, SearchBox } from '@/components/ui/filters';
import { LinkButton } from '@/components/ui/link';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Problems } from '@/components/ui/problems';
import { EmptyState, NoMatches } from '@/components/ui/states';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { listOutcomes } from '@/lib/views/inbox/outcomes';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';

export const metadata = { title: 'Outcomes' };

export default async function OutcomesPage(props: SearchProps) {
  const query = await queryOf(props);
  return renderPage('Outcomes', (pantry) => {
    const board = logDueOutcomes(pantry);
    const { rows, paging, facets, events } = listOutcomes(pantry, board, query, pageNumber(query.page));
    return (
      <Page>
        <PageHeader
          title="Outcomes"
          description="Everything that happened to a proposal, newest first. The scores are worked out from this log."
          actions={rows.length > 0 && <ExportLinks />}
        />
        <Problems problems={board.problems} />
        {board.outcomes.length === 0 ? (
          <EmptyState
            icon={<History />}
            title="Nothing is logged yet"
            action={<LinkButton href="/signals">Go to the inbox</LinkButton>}
          >
            The log starts when the inbox first shows you a proposal, and keeps each verdict that you give.
          </EmptyState>
        ) : (
          <div className="flex flex-col gap-3">
            <div className="grid grid-cols-2 gap-2 sm:flex sm:flex-wrap">
              <SearchBox label="Search the log" className="col-span-2 sm:mr-auto sm:w-64" />
              <Filter
                param="event"
                label="Event"
                all="Any event"
                options={events.map((value) => ({ value, label: value }))}
              />
              <FacetFilters facets={facets} />
            </div>
            {rows.length > 0 ? <OutcomeTable rows={rows} /> : <NoMatches clearHref="/outcomes" />}
            <Pager {...paging} />
          </div>
        )}
      </Page>
    );
  });
}
