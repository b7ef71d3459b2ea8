import { renderPage } from '@/app/_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '@/app/_server/search-params';
import { ProposalPage } from '@/components/inbox/proposal-page';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { showProposal } from '@/lib/views/inbox/list';
import { drawEffects } from '../effects';

export const metadata = { title: 'Proposal' };

export default async function OneProposalPage(props: SearchProps & { params: Promise<{ id: string }> }) {
  const [{ id }, query] = await Promise.all([props.params, queryOf(props)]);
  return renderPage('Proposal', (pantry) => {
    const board = logDueOutcomes(pantry);
    const shown = showProposal(pantry, board, id, query, pageNumber(query.page));
    return <ProposalPage {...shown} effect={drawEffects(pantry, board, [shown.proposal])[shown.proposal.id]} />;
  });
}
