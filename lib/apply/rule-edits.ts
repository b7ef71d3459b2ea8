import { PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { overrunOf } from '@/lib/core/rules/limits';
import { handOver, type Readers } from '@/lib/core/rules/placement';
import { Rulebook } from '@/lib/core/rules/rulebook';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { guideOf, pointerFiles, readersOf, targetFiles } from '@/lib/signals/proposals/targets';
import { pointerTo } from './pointers';
import { RULE_HEADINGS, ruleEdit } from './text-edits';

/** Past a harness's limit, a rule at the end goes unread, and one further up pushes out the owner's own. */
function requireRoom(book: Rulebook, { inUse }: Readers, edits: readonly FileEdit[]): void {
  const changing = edits.filter(({ before, after }) => before !== after);
  const after = book.supposing(changing.map(({ file, after }) => [file, after]));
  for (const harness of inUse.filter((one) => changing.some(({ file }) => after.loads(one, file)))) {
    const overrun = overrunOf(after, harness);
    if (overrun)
      throw new PantryError('refused', `With this rule, ${overrun.what}, so nothing was written. ${overrun.fix}`);
  }
}

/** The rule in its files, and for a guide that nothing leads to yet, a pointer to it. */
export function ruleEdits(pantry: Pantry, proposal: Proposal, change: ChangeOf<'rule'>): FileEdit[] {
  const book = new Rulebook(pantry, proposal.project);
  const readers = readersOf(pantry, proposal);
  const add = (file: string, text: string, heading = RULE_HEADINGS.rules): FileEdit => {
    const edit = ruleEdit(file, text, heading);
    return { ...edit, after: handOver(book, file, readers) + edit.after };
  };
  const guide = guideOf(pantry, proposal);
  const edits = guide
    ? [
        add(guide, proposal.draft, RULE_HEADINGS[change.file]),
        ...pointerFiles(pantry, proposal).map((file) => add(file, pointerTo(pantry, proposal, change, guide))),
      ]
    : targetFiles(pantry, proposal).map((file) => add(file, proposal.draft));
  if (edits.length === 0) {
    const names = readers.inUse.map(({ name }) => name).join(' and ');
    throw new PantryError('refused', `${names} reads no file for such a rule. Add it in the harness's own settings.`);
  }
  requireRoom(book, readers, edits);
  return edits;
}
