import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ProposalBoard } from './board';
import { logDueOutcomes } from './log-due';
import { isUndecided, type Proposal } from './proposal';

/** Open and queued proposals, best first; with `all`, decided ones too. It starts no proposal's 14 days. */
export function listProposals(pantry: Pantry, { all = false } = {}): Proposal[] {
  return logDueOutcomes(pantry).proposals.filter((proposal) => all || isUndecided(proposal));
}

/** A merged proposal's id leads to its survivor. */
export function findProposal({ proposals, mergedInto }: ProposalBoard, id: string): Proposal | undefined {
  const wanted = mergedInto.get(id) ?? id;
  return proposals.find((proposal) => proposal.id === wanted);
}

export function requireProposal(board: ProposalBoard, id: string): Proposal {
  const proposal = findProposal(board, id);
  if (board.setAside.some((one) => one.id === id))
    throw new PantryError(
      'not-found',
      `Refine set ${id} aside. "pantry-signals refine --bring-back ${id}" returns it.`,
    );
  if (!proposal)
    throw new PantryError('not-found', `There is no proposal "${id}". "pantry-signals proposals --all" lists them.`);
  return proposal;
}
