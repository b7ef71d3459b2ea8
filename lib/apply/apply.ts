import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { requireProposal } from '@/lib/signals/proposals/list';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { skillName } from '@/lib/signals/proposals/targets';
import { decisionLines, type Seen } from '@/lib/signals/proposals/verdict';
import { isAppliedSkillGone } from './applied-in';
import { readJournal, removeJournal, sweepInterrupted, writeJournal } from './journal';
import { plannedEdits, tokenOf } from './preview';
import { commitWithFiles, missingFolders } from './write';

/** Writes exactly what the preview with this `token` showed, and accepts the proposal: all of that, or none. */
export function applyProposal(pantry: Pantry, { id, token, revision }: Seen & { token: string }): Proposal {
  const board = commitWithFiles(pantry, (before, { setContent, onFailure }) => {
    const proposal = requireProposal(before, id);
    const earlier = readJournal(pantry, proposal.id);
    const isRepeat = proposal.appliedAt && earlier && tokenOf(earlier.edits) === token;
    if (isRepeat && !isAppliedSkillGone(pantry, proposal)) return [];

    const edits = plannedEdits(pantry, proposal);
    if (tokenOf(edits) !== token)
      throw new PantryError(
        'conflict',
        'A file or the proposal changed since the preview, so nothing was written. Look at the diff again.',
      );
    const acceptance = decisionLines(pantry, proposal, { id, revision, verdict: 'accept' });
    const folders = unique([...(earlier?.folders ?? []), ...missingFolders(edits)]);
    sweepInterrupted(pantry, proposal.id);
    // An apply that was killed may have written some of the files, and its journal is still what finishes it.
    if (!earlier) onFailure(() => removeJournal(pantry, proposal.id));
    writeJournal(pantry, proposal.id, { edits, folders, acceptance: acceptance[0]?.id });
    for (const { file, after } of edits) setContent(file, after);

    const { change } = proposal;
    const replaced = before.lives.get(proposal.id)?.applied;
    return [
      ...acceptance,
      ...(replaced ? [proposalLine(pantry, proposal, 'undone', { undoes: replaced.id })] : []),
      proposalLine(pantry, proposal, 'applied', {
        skill: change.type === 'skill' ? skillName(proposal, change.name) : undefined,
      }),
    ];
  });
  return requireProposal(board, id);
}
