import { PantryError } from '@/lib/base/errors';
import type { FileEdit } from '@/lib/base/files/edits';
import { codeSpan } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { overrunOf } from '@/lib/core/rules/limits';
import { handOver, placeRule, type Readers } from '@/lib/core/rules/placement';
import { Rulebook } from '@/lib/core/rules/rulebook';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { portablePath, readersOf, targetFiles } from '@/lib/signals/proposals/targets';
import { appendEdit, RULE_HEADINGS } from './text-edits';

type RuleChange = ChangeOf<'rule'>;

const WHEN_TO_READ = {
  rules: 'Before you start work',
  voice: 'Before you write text for people to read',
  figures: 'Before you make a chart, table or diagram',
};

const withEdits = (book: Rulebook, edits: readonly FileEdit[]) =>
  book.supposing(edits.map(({ file, after }) => [file, after]));

function addTo(book: Rulebook, readers: Readers, file: string, text: string, heading: string): FileEdit {
  const edit = appendEdit(file, text, heading);
  return { ...edit, after: handOver(book, file, readers) + edit.after };
}

/** Past a harness's limit, a rule at the end goes unread, and one further up pushes out the owner's own. */
function requireRoom(book: Rulebook, { inUse }: Readers, edits: readonly FileEdit[]): void {
  const changing = edits.filter(({ before, after }) => before !== after);
  const after = withEdits(book, changing);
  for (const harness of inUse.filter((one) => changing.some(({ file }) => after.loads(one, file)))) {
    const overrun = overrunOf(after, harness);
    if (overrun)
      throw new PantryError('refused', `With this rule, ${overrun.what}, so nothing was written. ${overrun.fix}`);
  }
}

/** The rule in its files. No harness loads a guide such as `VOICE.md` by itself, so its rules file gets a pointer. */
export function ruleEdits(pantry: Pantry, proposal: Proposal, change: RuleChange): FileEdit[] {
  const { project, draft } = proposal;
  const book = new Rulebook(pantry, project);
  const readers = readersOf(pantry, proposal);
  const files = targetFiles(pantry, proposal);
  const heading = RULE_HEADINGS[project === null ? 'rules' : change.file];
  const edits = files.map((file) => addTo(book, readers, file, draft, heading));

  const written = withEdits(book, edits);
  const unaware = readers.inUse.filter((harness) => !files.some((file) => written.leadsTo(harness, file)));
  for (const guide of files.slice(0, 1)) {
    const pointer = `- ${WHEN_TO_READ[change.file]}, read ${codeSpan(portablePath(pantry, project, guide))} and follow it.\n`;
    for (const file of placeRule(written, { ...readers, inUse: unaware }))
      edits.push(addTo(written, readers, file, pointer, RULE_HEADINGS.rules));
  }
  requireRoom(book, readers, edits);
  return edits;
}
