import { ScrollText } from 'lucide-react';
import { LedgerTable } from '@/components/ledger/ledger-table';
import { FacetFilters } from '@/components/ui/facet-filters';
import { SearchBox } from '@/components/ui/filters';
import { LinkButton } from '@/components/ui/link';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { EmptyState, NoMatches } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { counted } from '@/lib/base/wording/counts';
import { anyTermOf } from '@/lib/history/sessions/search-terms';
import { ledgerFacets, listLedger } from '@/lib/views/inbox/ledger';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';

export const metadata = { title: 'Ledger' };

const TABS = [
  { value: 'signals', label: 'Signals' },
  { value: 'sessions', label: 'Sessions' },
];

const WHY_EMPTY = {
  signals: 'A correction is logged at once, and a request when a second session has it. Neither has been seen so far.',
  sessions: 'No transcript has been read. Settings lists each place that was searched.',
};

export default async function LedgerPage(props: SearchProps) {
  const query = await queryOf(props);
  const tab = query.tab === 'sessions' ? 'sessions' : 'signals';
  const search = query.q?.trim() ?? '';
  const view = search ? 'prompts' : tab;
  const isFiltered = Boolean(search || query.project || query.harness || (view === 'signals' && query.kind));

  return renderPage('Ledger', (pantry) => {
    const { rows, paging } = listLedger(pantry, view, query, pageNumber(query.page));
    const { kinds, ...facets } = ledgerFacets(pantry);
    return (
      <Page>
        <PageHeader
          title="Ledger"
          description="The sessions that were read, and the signals in them. A signal is one pattern in one session."
          actions={<SearchBox label="Search your prompts" className="w-[calc(100vw-2rem)] sm:w-80" />}
        />
        <div className="flex flex-col gap-3">
          <div className="flex flex-wrap items-center gap-2">
            <div className="mr-auto max-sm:w-full">
              {search ? (
                <p role="status" className="font-medium">
                  {counted(paging.total, 'matching prompt')}
                </p>
              ) : (
                <Tabs label="View" param="tab" current={tab} tabs={TABS} />
              )}
            </div>
            <FacetFilters facets={view === 'signals' ? { kinds, ...facets } : facets} className="max-sm:flex-1" />
          </div>
          {rows.length > 0 && <LedgerTable view={view} rows={rows} query={search} pattern={anyTermOf(search)} />}
          {rows.length === 0 && isFiltered && <NoMatches clearHref={`/ledger?tab=${tab}`} />}
          {rows.length === 0 && !isFiltered && (
            <EmptyState
              icon={<ScrollText />}
              title={`No ${tab} yet`}
              action={<LinkButton href="/settings">See the sources</LinkButton>}
            >
              {WHY_EMPTY[tab]}
            </EmptyState>
          )}
          <Pager {...paging} />
        </div>
      </Page>
    );
  });
}
