// Just enough of the shell to tell that two command lines run the same thing. Nothing here is ever run.
import { remembering } from '@/lib/base/remember';

/** An agent runs the same few lines over and over, and a harvest looks at each many times. */
const LINES_REMEMBERED = 2000;
const STEP = /(?:"[^"]*"|'[^']*'|(?<=>)&|&(?=>)|\|(?!\|)|[^&;|\n])+/g;
const PREFIX = /^(?:\(|\w+=\S*\s+|(?:time|timeout \d+\w?)\s+)+/;
/** A pipe into `xargs` is the work itself, as in `lsof -ti :3000 | xargs kill`. */
const OUTPUT_HANDLING = /\s+(?:[12&]?>|\|)(?!(?:.*\|)?\s*xargs ).*$/;
const NAVIGATION = /^(?:cd|pushd|popd|echo|printf|sleep|true|set|clear|exit)(?:\s|$)/;
const LOOKING_AROUND =
  /^(?:ls|cat|pwd|head|tail|less|grep|rg|ag|find|fd|wc|which|type|tree|sed -n|awk|jq|nl|stat|file|diff|test|env|printenv|date|ps|lsof|du|df|(?:git|gh \w+|docker|npm|pip) (?:status|diff|log|logs|show|blame|grep|ls|ls-files|list|view|ps|rev-parse))(?: |$)| --(?:version|help)$/;

/** Whether a step only reads. It fixes nothing, and its failure is an answer. */
export const isLookingAround = remembering((step) => {
  const action = step.replace(/^.*\| ?xargs (?:-\S+ )*/, '');
  return LOOKING_AROUND.test(action) && !/^find .* -delete\b/.test(action);
}, LINES_REMEMBERED);

/** A line without the redirections and pipes at its end. */
export function withoutOutputHandling(line: string): string {
  return line
    .replace(/\s+/g, ' ')
    .replace(/ (?:[12&]?>|\| )(?:(?!&& ).)*$/, '')
    .trim();
}

/** The commands of a shell line, each without its variables, redirections and pipes. */
export const stepsOf = remembering((line): readonly string[] => {
  const [beforeHeredoc = ''] = line.split(/<<-?\s*['"]?\w/);
  return (beforeHeredoc.replaceAll('||', ';').match(STEP) ?? [])
    .map((step) => step.trim().replace(PREFIX, '').replace(OUTPUT_HANDLING, '').replace(/\s+/g, ' '))
    .filter((step) => step !== '' && !NAVIGATION.test(step));
}, LINES_REMEMBERED);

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
