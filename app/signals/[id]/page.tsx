import { renderPage } from '@/app/_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '@/app/_server/search-params';
import { ProposalPage } from '@/components/inbox/proposal-page';
import { SetAsidePage } from '@/components/refine/set-aside';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { listSetAside } from '@/lib/signals/refined/set-aside';
import { showProposal } from '@/lib/views/inbox/list';
import { drawEffects } from '../effects';

export const metadata = { title: 'Proposal' };

export default async function OneProposalPage(props: SearchProps & { params: Promise<{ id: string }> }) {
  const [{ id }, query] = await Promise.all([props.params, queryOf(props)]);
  return renderPage('Proposal', (pantry) => {
    const board = logDueOutcomes(pantry);
    const aside = board.setAside.some((one) => one.id === id) && listSetAside(pantry).find((one) => one.id === id);
    if (aside) return <SetAsidePage id={id} title={aside.title} why={aside.why} />;
    const shown = showProposal(pantry, board, id, query, pageNumber(query.page));
    return <ProposalPage {...shown} effect={drawEffects(pantry, board, [shown.proposal])[shown.proposal.id]} />;
  });
}
