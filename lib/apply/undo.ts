import { PantryError } from '../errors/errors';
import { type FileEdit, readExact } from '../files/edits';
import { proposalLine } from '../outcomes/line';
import type { Pantry } from '../pantry/pantry';
import { commitOutcomes } from '../proposals/commit';
import { requireProposal } from '../proposals/list';
import type { Proposal } from '../proposals/proposal';
import { readJournal, removeJournal } from './journal';
import { removeIfEmpty, setContent } from './write';

/** What the file should hold with the edit taken back. Text that was appended is taken out from among later edits. */
function restored({ file, before, after }: FileEdit): string | null {
  const current = readExact(file);
  if (current === after || current === before) return before;
  const added = before !== null && after?.startsWith(before) ? after.slice(before.length) : '';
  const [head, tail, ...more] = added && current ? current.split(added) : [];
  if (head !== undefined && tail !== undefined && more.length === 0)
    return head + (tail && !head.endsWith('\n') ? '\n' : '') + tail;
  throw new PantryError(
    'conflict',
    `${file} was edited after it was applied, so nothing was undone. Take the change out by hand.`,
  );
}

/** Puts back what `applyProposal` changed, and takes back the acceptance that came with it. */
export function undoApply(pantry: Pantry, id: string): { proposal: Proposal; files: string[] } {
  let files: string[] = [];
  const board = commitOutcomes(pantry, (before) => {
    const proposal = requireProposal(before, id);
    const journal = readJournal(pantry, proposal.id);
    if (!journal)
      throw new PantryError('refused', `${proposal.id} was not applied on this machine, so there is nothing to undo.`);

    const contents = journal.edits.map((edit) => ({ file: edit.file, content: restored(edit) }));
    for (const { file, content } of contents) setContent(file, content);
    removeIfEmpty(journal.folders);
    files = contents.map(({ file }) => file);

    const { applied, verdict } = before.lives.get(proposal.id) ?? {};
    const undone = [applied, verdict?.id === journal.acceptance ? verdict : undefined];
    return undone.flatMap((line) => (line ? proposalLine(pantry, proposal, 'undone', { undoes: line.id }) : []));
  });
  const proposal = requireProposal(board, id);
  removeJournal(pantry, proposal.id);
  return { proposal, files };
}
