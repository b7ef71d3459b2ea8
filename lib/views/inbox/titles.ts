import type { Pantry } from '@/lib/core/pantry/pantry';
import { listProposals } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { TABS, tabOf } from './tabs';

export type ProposalTitle = Pick<Proposal, 'id' | 'title' | 'kind' | 'status' | 'project'>;

export function titleOf({ id, title, kind, status, project }: Proposal): ProposalTitle {
  return { id, title, kind, status, project };
}

/** Every proposal, for a picker: open ones first. */
export function listTitles(pantry: Pantry): ProposalTitle[] {
  return listProposals(pantry, { all: true })
    .sort((a, b) => TABS.indexOf(tabOf(a)) - TABS.indexOf(tabOf(b)))
    .map(titleOf);
}
