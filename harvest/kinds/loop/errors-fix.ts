// How a session got past an error: a later command with the same purpose passed, and this is what was different.
import { remembering } from '@/lib/base/remember';
import { isHazardous, withChecksOn } from '@/lib/base/shell/hazards';
import { SCAFFOLDING } from '@/lib/base/shell/looking-around';
import { parseShell } from '@/lib/base/shell/parse';
import { isLookingAround, stepKey, stepsOf } from '@/lib/base/shell/steps';
import { type Difference, differenceOf, headOf, names } from './errors-difference';

/** A command or an edit. `signature` is the key of a failed command's error. */
export interface Step {
  type: string;
  subject: string;
  failed: boolean | null;
  signature?: string;
}

export type Fix =
  | ({ how: 'change' } & Difference)
  /** A command that was run first, or the folder that it was run in: empty for the same one by its full path. */
  | { how: 'prepare' | 'folder'; added: string };

export interface Recovery {
  /** In the order in which they were tried. */
  fixes: Fix[];
  /** The files that were edited on the way. Any of them may have been the real fix. */
  edits: string[];
  /** How many steps it took. */
  steps: number;
}

/** One command of a line, with its variables, and where a `cd` had led. */
interface Call {
  words: string[];
  folder: string;
}

const CHECK = /^(\S+ ){0,3}(test|pytest|vitest|jest|lint|eslint|tsc|typecheck|check|vet|clippy)( |:|$)/;
/** These only name a checking tool, and prepare for it: `pip install pytest`, `npm run test:setup`. */
const PREPARES = /\b(install|add|i|create\w*|up|mkdir) |[ :](setup|prepare|init|seed|migrate|reset)\b/;
const MAX_PREPARATION_LENGTH = 120;

const callsIn = remembering((line): readonly Call[] => {
  let folder = '';
  return parseShell(line).flatMap(({ commands: [first], isBlock }) => {
    const words = isBlock ? [] : (first?.words ?? []);
    if (words[0] === 'cd') folder = words[1] ?? '';
    return words.length === 0 || SCAFFOLDING.test(words.join(' ')) ? [] : { words, folder };
  });
}, 2000);

/** The command of a line that failed: the one that the error names, else the last that does any work. */
export function culpritOf(line: string, error: string): string[] | undefined {
  const calls = callsIn(line).map(({ words }) => words);
  const working = calls.filter((words) => !isLookingAround(words.join(' ')));
  // A look that fails has its answer, unless it was asked with a flag that does not exist.
  return (
    calls.find((words) => words.some((word) => /^-+\w/.test(word) && names(error, word))) ??
    working.find((words) => words.some((word) => word.length > 2 && names(error, word))) ??
    working.at(-1)
  );
}

/** These follow all kinds of work, and mend nothing. */
function isCheckOrSave(key: string): boolean {
  return /^(\S+ )?git (add|commit|push|stash)\b/.test(key) || (CHECK.test(key) && !PREPARES.test(key));
}

const isSafe = (words: readonly string[]) =>
  withChecksOn(words).length === words.length && !isHazardous(words.join(' '));

function preparationsIn(line: string, failing: string): Fix[] {
  const tried = stepsOf(failing).map(stepKey);
  return stepsOf(line)
    .filter((step) => !isLookingAround(step) && !isCheckOrSave(stepKey(step)) && !tried.includes(stepKey(step)))
    .filter((step) => step.length <= MAX_PREPARATION_LENGTH && !step.includes('\n') && isSafe(step.split(' ')))
    .map((added) => ({ how: 'prepare', added }));
}

/** What made this line the passing form of the culprit: a change, nothing (`[]`), or it is another command. */
function changesIn(line: string, culprit: Call, error: string): Fix[] | undefined {
  const calls = callsIn(line);
  const same = calls.find(({ words }) => words.join(' ') === culprit.words.join(' '));
  // A `cd` that failed, and was then not needed or given in full, was made from the wrong folder.
  if (same && names(error, culprit.folder) && /^(?:[/~]|$)/.test(same.folder)) return [{ how: 'folder', added: '' }];
  if (same) return same.folder && same.folder !== culprit.folder ? [{ how: 'folder', added: same.folder }] : [];
  for (const { words } of calls) {
    const difference = differenceOf(culprit.words, words, error);
    if (difference && isSafe(words)) return [{ how: 'change', ...difference }];
  }
  const key = stepKey(culprit.words.join(' '));
  return calls.some(({ words }) => stepKey(words.join(' ')) === key) ? [] : undefined;
}

/** How the session got past the `error` of `failing`, judging by the steps after it. `null` if it did not. */
export function recoveryFrom(failing: Step, error: string, after: readonly Step[]): Recovery | null {
  const words = culpritOf(failing.subject, error);
  const culprit = callsIn(failing.subject).find((call) => call.words === words);
  if (!culprit) return null;
  let [prepared, edits]: [Fix[], string[]] = [[], []];
  for (const [place, { type, subject, failed, signature }] of after.entries()) {
    if (type === 'edit') edits.push(subject);
    // What was tried so far did not help.
    else if (signature === failing.signature) [prepared, edits] = [[], []];
    else if (failed !== true) {
      const changes = failed === false ? changesIn(subject, culprit, error) : undefined;
      const isRerun = ({ added }: Fix) => added.includes(headOf(culprit.words));
      prepared.push(...preparationsIn(subject, failing.subject).filter((fix) => !changes || !isRerun(fix)));
      if (!changes) continue;
      const isRewritten = changes.some((fix) => fix.how === 'change' && fix.removed !== '');
      return { fixes: isRewritten ? changes : [...prepared, ...changes], edits, steps: place + 1 };
    }
  }
  return null;
}
