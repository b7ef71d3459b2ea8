import { effectsOf } from '../effect/effect';
import type { Pantry } from '../pantry/pantry';
import type { Board } from '../proposals/board';
import { type ProposalTitle, titleOf } from './titles';

/** The accepted proposals for which no skill, rule or note exists yet, best first. */
export function listUnapplied(pantry: Pantry, board: Board): ProposalTitle[] {
  const effects = effectsOf(pantry, board);
  return board.proposals.filter(({ id }) => effects.get(id)?.state === 'not-applied').map(titleOf);
}
