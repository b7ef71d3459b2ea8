import type { Pantry } from '@/lib/core/pantry/pantry';
import { effectsOf } from '@/lib/scores/effect/effect';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { type ProposalTitle, titleOf } from './titles';

/** The accepted proposals for which no skill, rule or note exists yet, best first. */
export function listUnapplied(pantry: Pantry, board: ProposalBoard): ProposalTitle[] {
  const effects = effectsOf(pantry, board);
  return board.proposals.filter(({ id }) => effects.get(id)?.state === 'not-applied').map(titleOf);
}
