import { PantryError } from '../errors/errors';
import { proposalLine } from '../outcomes/line';
import type { Pantry } from '../pantry/pantry';
import { commitOutcomes } from '../proposals/commit';
import { requireProposal } from '../proposals/list';
import type { Proposal } from '../proposals/proposal';
import { decisionLines } from '../proposals/verdict';
import { skillsInReach } from '../skills/catalog';

/** Records that the owner made the change themselves, as the named skill or otherwise, and accepts the proposal. */
export function linkChange(pantry: Pantry, id: string, skill?: string): Proposal {
  const board = commitOutcomes(pantry, (before) => {
    const proposal = requireProposal(before, id);
    const names = skillsInReach(pantry, proposal).map(({ name }) => name);
    if (skill !== undefined && !names.includes(skill)) {
      const known = names.length > 0 ? `The skills are ${names.join(', ')}.` : 'There are none.';
      throw new PantryError('not-found', `There is no skill "${skill}" in this project or your home. ${known}`);
    }
    const link = before.lives.get(proposal.id)?.link;
    const linked = link && link.skill === skill ? [] : [proposalLine(pantry, proposal, 'linked', { skill })];
    return [...decisionLines(pantry, proposal, { id, verdict: 'accept' }), ...linked];
  });
  return requireProposal(board, id);
}
