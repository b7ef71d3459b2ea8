// Two patterns can grow into one, and part again. Their proposals follow, unless the owner has had a say.
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { findProposal } from '@/lib/signals/proposals/list';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import { isUndecided } from '@/lib/signals/proposals/proposal';
import type { Match } from './match';

const REASON = 'regrouped';

/** Whether it is merged, or was until the owner parted it. */
function wasMerged({ outcomes }: ProposalBoard, id: string): boolean {
  const own = outcomes.filter(({ proposal }) => proposal === id);
  const isPartedByHarvest = (merge: string) => own.some(({ undoes, reason }) => undoes === merge && reason === REASON);
  return own.some((line) => line.event === 'merged' && !isPartedByHarvest(line.id));
}

/** Logs a merge for each plan whose group has joined another. */
export function mergeAbsorbed(pantry: Pantry, matches: readonly Match[]): void {
  const pairs = matches.flatMap(({ known, absorbed }) =>
    known ? absorbed.map(({ plan }) => ({ id: plan.id, into: known.plan.id })) : [],
  );
  if (pairs.length === 0) return;
  commitOutcomes(pantry, (board) =>
    pairs.flatMap(({ id, into }) => {
      const proposal = findProposal(board, id);
      return proposal && !wasMerged(board, id)
        ? proposalLine(pantry, proposal, 'merged', { into, reason: REASON })
        : [];
    }),
  );
}

/** Takes back the harvest's merge of each plan that has a group of its own again. `ripe` have enough sessions. */
export function partRegrouped(pantry: Pantry, board: ProposalBoard, ripe: readonly Match[]): void {
  const lines = ripe.flatMap(({ known }) => {
    const id = known?.plan.id ?? '';
    const { merge } = board.lives.get(id) ?? {};
    const survivor = findProposal(board, board.mergedInto.get(id) ?? '');
    if (merge?.reason !== REASON || !survivor || !isUndecided(survivor)) return [];
    return proposalLine(pantry, { ...survivor, ...known?.plan }, 'undone', { undoes: merge.id, reason: REASON });
  });
  if (lines.length > 0) commitOutcomes(pantry, () => lines);
}
