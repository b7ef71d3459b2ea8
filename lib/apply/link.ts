import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { skillsInReach } from '@/lib/core/skills/catalog';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { requireProposal } from '@/lib/signals/proposals/list';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { decisionLines } from '@/lib/signals/proposals/verdict';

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
    const linked =
      link && link.skill === (skill && redactDenied(pantry, skill))
        ? []
        : [proposalLine(pantry, proposal, 'linked', { skill })];
    return [...decisionLines(pantry, proposal, { id, verdict: 'accept' }), ...linked];
  });
  return requireProposal(board, id);
}
