import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import { readExact } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { skillFiles } from '@/lib/core/skills/catalog';
import { lessonUndoEdits } from '@/lib/lessons/add/undo';
import { requireProposal } from '@/lib/signals/proposals/list';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { whereApplied } from './applied-in';
import { writeTarget } from './guard';
import { readJournal, removeJournal } from './journal';
import { withPointerInStep } from './pointers';
import { withoutReplacement } from './replace';
import { withoutAddition } from './text-edits';
import { commitWithFiles, removeIfEmpty } from './write';

/** What the file should hold with the edit taken back. Text that was added is taken out from among later edits. */
function restored(edit: FileEdit, { type }: Proposal['change']): string | null {
  const { file, before, after } = edit;
  const current = readExact(file);
  if (current === after || current === before) return before;
  const isAddition = type !== 'edit' && (type !== 'permission' || file.endsWith('.md'));
  const rest = current === null ? undefined : (isAddition ? withoutAddition : withoutReplacement)(edit, current);
  if (rest !== undefined) return rest;
  throw new PantryError(
    'conflict',
    `${file} was edited after it was applied, so nothing was undone. Take the change out by hand.`,
  );
}

/** `tidy` may have copied an applied skill into other harnesses' folders, and would copy it back from there. */
function laterCopies(pantry: Pantry, { project }: Proposal, edits: readonly FileEdit[]): string[] {
  const skill = edits.find(({ file, before }) => before === null && path.basename(file) === 'SKILL.md');
  if (!skill) return [];
  return skillFiles(pantry, project).filter(
    (file) => !edits.some((edit) => edit.file === writeTarget(file)) && readExact(file) === skill.after,
  );
}

/** Puts back what `applyProposal` changed, and takes back the acceptance that came with it. */
export function undoApply(pantry: Pantry, id: string): { proposal: Proposal; files: string[] } {
  let files: string[] = [];
  let folders: string[] = [];
  const board = commitWithFiles(pantry, (before, { setContent }) => {
    const given = requireProposal(before, id);
    const written = readJournal(pantry, given.id);
    if (!written)
      throw new PantryError(
        'refused',
        `${given.id} was not applied on this machine, so there is nothing to undo. If a run landed it, revert that commit.`,
      );

    const [proposal, journal] = whereApplied(pantry, given, written);
    const copies = laterCopies(pantry, proposal, journal.edits);
    const ofLesson = lessonUndoEdits(pantry, proposal, journal.edits);
    const others = journal.edits.filter(({ file }) => !ofLesson.some((edit) => writeTarget(edit.file) === file));
    const contents = withPointerInStep(pantry, proposal, journal.edits, [
      ...ofLesson.map(({ file, after }) => ({ file, content: after })),
      ...others.map((edit) => ({ file: edit.file, content: restored(edit, proposal.change) })),
      ...copies.map((file) => ({ file, content: null })),
    ]);
    for (const { file, content } of contents) setContent(file, content);
    folders = [...journal.folders, ...copies.map((file) => path.dirname(file))];
    files = contents.map(({ file }) => file);

    const { applied, verdict } = before.lives.get(proposal.id) ?? {};
    const undone = [applied, verdict?.id === journal.acceptance ? verdict : undefined];
    return undone.flatMap((line) => (line ? proposalLine(pantry, given, 'undone', { undoes: line.id }) : []));
  });
  removeIfEmpty(folders);
  const proposal = requireProposal(board, id);
  removeJournal(pantry, proposal.id);
  return { proposal, files };
}
