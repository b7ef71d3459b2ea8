// Just enough of the shell to tell that two command lines run the same thing. Nothing here is ever run.
import { remembering } from '../remember';
import { fromProgram, SCAFFOLDING, workerOf } from './looking-around';
import { parseShell, type Statement } from './parse';

/** An agent runs the same few lines over and over, and a harvest looks at each many times. */
const LINES_REMEMBERED = 2000;
const REDIRECTS_OUTPUT = /^[12&]?>|^<<(?!<)/;

/** Whether a step only reads. It fixes nothing, and its failure is an answer. */
export const isLookingAround = remembering((step) => !parseShell(step).some(workerOf), LINES_REMEMBERED);

/** A pipe into `xargs` is the work itself, as in `lsof -ti :3000 | xargs kill`. */
function beforeOutputHandling({ text, commands, isBlock }: Statement, keepsVariables: boolean): string {
  if (isBlock) return text;
  const last = Math.max(
    0,
    commands.findLastIndex(({ words }) => words[0] === 'xargs'),
  );
  const stages = commands.slice(0, last + 1).map((command, at) => {
    const words = keepsVariables ? command.typed : fromProgram(command);
    const end = at === last ? words.findIndex((word) => REDIRECTS_OUTPUT.test(word)) : -1;
    return (end < 0 ? words : words.slice(0, end)).join(' ');
  });
  return stages.join(' | ').replace(/\s+/g, ' ');
}

/** A line on one line, without the redirections and pipes at its end. */
export function withoutOutputHandling(line: string): string {
  const script = parseShell(line);
  return script
    .map((statement, at) => {
      if (at === script.length - 1) return beforeOutputHandling(statement, true);
      const operator = statement.commands.at(-1)?.operator ?? '';
      return statement.text.replace(/\s+/g, ' ') + (/[&|]/.test(operator) ? ` ${operator}` : ';');
    })
    .join(' ');
}

function stepsIn(statement: Statement): string[] {
  const subshell = !statement.isBlock && statement.commands[0]?.subshell;
  if (subshell) return subshell.flatMap(stepsIn);
  const step = beforeOutputHandling(statement, false);
  return step !== '' && (statement.isBlock || !SCAFFOLDING.test(step)) ? [step] : [];
}

/** The commands of a shell line, each without its variables, redirections and pipes. */
export const stepsOf = remembering((line): readonly string[] => parseShell(line).flatMap(stepsIn), LINES_REMEMBERED);

/** A step without its flags: `npm test -- --silent` and `npm run test` are both `npm test`. */
export const stepKey = remembering((step) => {
  const words = step.replace(/^(npm|pnpm|yarn|bun) run /, '$1 ').split(' ');
  return words.filter((word) => !word.startsWith('-')).join(' ');
}, LINES_REMEMBERED);

/** What a line is run for: the steps before its last one prepare it. */
export function goalOf(line: string): string {
  return stepKey(stepsOf(line).at(-1) ?? line);
}

/** Whether `line` runs that goal, as one of its steps. */
export function runs(line: string, goal: string): boolean {
  return stepsOf(line).some((step) => stepKey(step) === goal);
}
