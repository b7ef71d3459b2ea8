import { ArrowLeft } from 'lucide-react';
import { renderPage } from '@/app/_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '@/app/_server/search-params';
import { TurnList } from '@/components/ledger/turn-list';
import { LinkButton } from '@/components/ui/link';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { EmptyState } from '@/components/ui/states';
import { projectNamer } from '@/lib/history/sessions/names';
import { anyTermOf } from '@/lib/history/sessions/search-terms';
import { showSession } from '@/lib/views/inbox/ledger';

export const metadata = { title: 'Session' };

export default async function SessionPage(props: SearchProps) {
  const { harness = '', id = '', page, at, q = '' } = await queryOf(props);
  return renderPage('Session', (pantry) => {
    const { session, harnessName, turns, paging } = showSession(pantry, harness, id, pageNumber(page));
    const facts = [harnessName, session.model, session.scripted && 'scripted', session.parent && 'subagent', id];
    return (
      <Page>
        <PageHeader
          title={session.project ? `A session in ${projectNamer(pantry)(session.project)}` : 'A session'}
          description={<span className="wrap-anywhere">{facts.filter(Boolean).join(' · ')}</span>}
          actions={
            <LinkButton href="/ledger?tab=sessions">
              <ArrowLeft />
              All sessions
            </LinkButton>
          }
        />
        {turns.length > 0 ? (
          <TurnList turns={turns} hitAt={at} pattern={anyTermOf(q)} />
        ) : (
          <EmptyState title="No text is stored">
            You typed nothing new in this session, or its transcript was gone when the index was rebuilt.
          </EmptyState>
        )}
        <Pager {...paging} />
      </Page>
    );
  });
}
