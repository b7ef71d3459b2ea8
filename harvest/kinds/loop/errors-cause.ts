// Finds the line of the owner's instructions that leads the agent into an error.
import { codeSpan } from '@/lib/base/files/markdown';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { History } from '../detector';
import { asWords, editOf, firstPassage, type Statement } from '../statements';
import type { Difference } from './errors-difference';
import { describeFix, errorSpan } from './errors-wording';
import { runsOf } from './runs-of';

/** A line that warns of a command does not ask for it. */
const WARNS = /\b(?:not|never|avoid|instead|wrong|except\w*|fails?)\b|n['’]t\b|❌/i;
const ASKS = /\b(?:always|every|all|must|prefix|use)\b/i;

export interface Cause {
  line: Statement;
  change: ChangeOf<'edit'>;
}

/** The words that fail, and those that work in their place. */
function formsOf({ place, removed, added, command }: Difference): [string, string] {
  const join = (...words: string[]) => words.filter(Boolean).join(' ');
  if (place === 'before') return [join(removed, command), join(added, command)];
  return [join(command, removed), join(command, added)];
}

/** The lines that give these words as a command, or as part of one. */
export function linesGiving(said: readonly Statement[], words: string): Statement[] {
  const code = ({ text, isCode }: Statement) => (isCode ? text : (text.match(/`[^`]+`/g) ?? []).join(' '));
  return said.filter((line) => line.text.includes(words) && asWords(words).test(code(line)));
}

function asksFor({ text }: Statement, wrapper: string): boolean {
  const [lead = '', ...rest] = text.split(codeSpan(wrapper));
  return rest.length > 0 && ASKS.test(text) && !WARNS.test(lead);
}

/** An edit of the instruction that gives the failing command, or that says to put its wrapper before every command. */
export function causeOf(
  history: History,
  project: string | null,
  said: readonly Statement[],
  { fix, error }: { fix: Difference; error: string },
): Cause | undefined {
  // The instruction may be right, and its program only missing from this machine.
  if (fix.command === '') return undefined;
  const [failing, working] = formsOf(fix);
  const isRight = (text: string) => WARNS.test(text) || (working.includes(failing) && text.includes(working));
  const passage = firstPassage(linesGiving(said, failing).filter(({ text }) => !isRight(text)));
  const general = said.find((line) => fix.place === 'before' && fix.added === '' && asksFor(line, fix.removed));
  const line = passage?.[0] ?? general;
  if (!line) return undefined;
  // An instruction is wrong only if following it hardly ever works.
  const { passed, failed } = runsOf(history, project, failing);
  if (failed <= passed * 3) return undefined;
  if (passage) return { line, change: editOf(passage, (text) => text.replace(asWords(failing), () => working)) };
  const remedy = describeFix({ how: 'change', ...fix });
  const exception = `The exception is ${codeSpan(fix.command)}: ${codeSpan(failing)} fails with ${errorSpan(error)}, so ${remedy}.`;
  return { line, change: editOf([line], (text) => `${text.trimEnd()} ${exception}`) };
}
