// A line's exit status is its last command's, so `npm test | tail` passes whatever the tests did. Its output may tell.
import { stripVTControlCharacters } from 'node:util';
import { isPiped, workerOf } from '@/lib/base/shell/looking-around';
import { parseShell, type Script } from '@/lib/base/shell/parse';

/** How much of an output's end is looked at for a program's last words. */
const LAST_LINES = 3;
const LAST_CHARACTERS = 1200;

/** Each names the word of the command that was at fault. */
const REFUSALS = [
  /^(?:\S*sh|\(eval\)):(?: ?(?:line )?\d+:)? (?:command not found: (\S+)|(\S+): (?:command )?not found)$/,
  /^(?:\S*sh|\(eval\)):(?: ?(?:line )?\d+:)? (?:no such file or directory: (\S+)|(\S+): No such file or directory)$/,
  /^(?:\w+: ){0,2}(?:[Uu]nknown|[Uu]nrecognized|[Uu]nexpected) (?:flag|option|argument|(?:sub)?command):? ["'`]?([\w:-]+)/,
  /^(?:npm \S+ Missing script:|error: Script not found) "(\S+)"/,
];
const REFUSAL = new RegExp(REFUSALS.map(({ source }) => source).join('|'), 'gm');
const LAST_WORDS = /^(?:fatal|error|Error|ERROR): |^[\w.]+(?:Error|Exception): |^\S+: No module named \S+$/;
/** These are the runner's verdict, where the above may be a line that a passing test logged. */
const VERDICT =
  /^npm (?:ERR!|error) |^make(?:\[\d+\])?: \*\*\* |ELIFECYCLE|^FAIL(?:\t|$)|(?:exited with|failed with exit) code [1-9]|^[\s=]*(?:Tests:? +)?[1-9]\d* fail(?:ed|ing)?\b/;

/** Whether a line's exit status may be another command's than the one that did the work. */
export const mayHideError = (line: string): boolean => /[|;\n]/.test(line);

/** The programs that the last statement pipes its work through, if it does work. */
export function filtersOf(script: Script): string[] {
  const last = script.at(-1);
  const worker = last && workerOf(last);
  if (!worker || !isPiped(worker)) return [];
  return last.commands.slice(last.commands.indexOf(worker) + 1).map(({ words }) => words[0] ?? '');
}

/** Only `tail` and `tee` leave the end of the output at the end. */
export const keepsEnd = (filters: string[]): boolean => filters.every((name) => name === 'tail' || name === 'tee');

/** The error that a line with exit status 0 shows in its output, if it plainly does. */
export function hiddenError(line: string, output: string): string | undefined {
  if (!mayHideError(line)) return undefined;
  for (const [said, ...named] of output.matchAll(REFUSAL)) {
    const words = parseShell(line).flatMap(({ commands }) => commands.flatMap((command) => command.words));
    if (named.some((word) => word && words.includes(word))) return said;
  }
  const last = stripVTControlCharacters(output.slice(-LAST_CHARACTERS)).split('\n').filter(Boolean).slice(-LAST_LINES);
  const hasVerdict = last.some((text) => VERDICT.test(text));
  if (!hasVerdict && !last.some((text) => LAST_WORDS.test(text))) return undefined;
  const filters = filtersOf(parseShell(line));
  return filters.length > 0 && (hasVerdict || keepsEnd(filters)) ? output : undefined;
}
