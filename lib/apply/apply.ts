import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { readExact } from '@/lib/base/files/edits';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { proposalLine } from '@/lib/signals/outcomes/line';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { requireProposal } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { skillName } from '@/lib/signals/proposals/targets';
import { decisionLines } from '@/lib/signals/proposals/verdict';
import { type Journal, readJournal, removeJournal, sweepInterrupted, writeJournal } from './journal';
import { plannedEdits, tokenOf } from './preview';
import { missingFolders, removeIfEmpty, setContent } from './write';

/** Makes every edit, or none. */
function writeEdits(pantry: Pantry, id: string, journal: Journal): void {
  sweepInterrupted(pantry, id);
  writeJournal(pantry, id, journal);
  try {
    for (const { file, after } of journal.edits) setContent(file, after);
  } catch (error) {
    // Writing to the file that failed would fail again, and hide the cause.
    for (const { file, before } of journal.edits) if (readExact(file) !== before) setContent(file, before);
    removeIfEmpty(journal.folders);
    removeJournal(pantry, id);
    throw error;
  }
}

/** Writes exactly what the preview with this `token` showed, and accepts the proposal. */
export function applyProposal(pantry: Pantry, { id, token }: { id: string; token: string }): Proposal {
  const board = commitOutcomes(pantry, (before) => {
    const proposal = requireProposal(before, id);
    const earlier = readJournal(pantry, proposal.id);
    const isRepeat = proposal.appliedAt && earlier && tokenOf(earlier.edits) === token;
    if (isRepeat) return [];

    const edits = plannedEdits(pantry, proposal);
    if (tokenOf(edits) !== token)
      throw new PantryError(
        'conflict',
        'A file or the proposal changed since the preview, so nothing was written. Look at the diff again.',
      );
    const acceptance = decisionLines(pantry, proposal, { id, verdict: 'accept' });
    const folders = unique([...(earlier?.folders ?? []), ...missingFolders(edits)]);
    writeEdits(pantry, proposal.id, { edits, folders, acceptance: acceptance[0]?.id });

    const { change } = proposal;
    return [
      ...acceptance,
      proposalLine(pantry, proposal, 'applied', {
        skill: change.type === 'skill' ? skillName(proposal, change.name) : undefined,
      }),
    ];
  });
  return requireProposal(board, id);
}
