import type { Pantry } from '@/lib/core/pantry/pantry';
import { namesItsFile } from '@/lib/signals/proposals/change';
import { listProposals } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { TABS, tabOf } from './tabs';

export interface ProposalTitle extends Pick<Proposal, 'id' | 'title' | 'kind' | 'status' | 'project'> {
  /** It changes one file that exists, whatever is merged into it. */
  namesItsFile: boolean;
}

export function titleOf({ id, title, kind, status, project, change }: Proposal): ProposalTitle {
  return { id, title, kind, status, project, namesItsFile: namesItsFile(change) };
}

/** Every proposal, for a picker: open ones first. */
export function listTitles(pantry: Pantry): ProposalTitle[] {
  return listProposals(pantry, { all: true })
    .sort((a, b) => TABS.indexOf(tabOf(a)) - TABS.indexOf(tabOf(b)))
    .map(titleOf);
}
