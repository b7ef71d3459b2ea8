// What the agent did between an error and its end.
import { goalOf, isLookingAround, runs, stepKey, stepsOf, withoutOutputHandling } from '@/lib/base/shell/steps';

/** A command or an edit. `signature` is the key of a failed command's error. */
export interface Step {
  type: string;
  subject: string;
  failed: boolean | null;
  signature?: string;
}

export interface Fix {
  how: 'run' | 'rerun-as' | 'edit';
  /** A command, or a path. */
  text: string;
  /** The same for the same fix in another session. */
  key: string;
}

export interface Recovery {
  /** In the order in which they were tried. */
  fixes: Fix[];
  /** The command that had failed then passed. Otherwise the error only did not return. */
  isProven: boolean;
}

const CHECK = /^(\S+ ){0,2}(test|pytest|vitest|jest|lint|eslint|tsc|typecheck|check|vet|clippy)( |:|$)/;
/** These only name a checking tool, and prepare for it: `pip install pytest`, `npm run test:setup`. */
const PREPARES = /\b(install|add|i|create\w*|up|mkdir) |[ :](setup|prepare|init|seed|migrate|reset)\b/;

/** These follow all kinds of work, and mend nothing. */
function isCheckOrSave(key: string): boolean {
  return /^git (add|commit|push)\b/.test(key) || (CHECK.test(key) && !PREPARES.test(key));
}

function toFix(how: Fix['how'], text: string, gist = text): Fix {
  return { how, text, key: `${how} ${gist.replace(/\d+/g, '0')}` };
}

function commandFixes(line: string, failing: string): Fix[] {
  const tried = stepsOf(failing).map(stepKey);
  // `npm i` is `npm install`, and `npx x` is `x`.
  const gistOf = (step: string) =>
    stepKey(step)
      .replace(/^(npx|bunx|pnpm exec) /, '')
      .replace(/ i( |$)/, ' install$1');
  return stepsOf(line)
    .filter((step) => !isLookingAround(step) && !isCheckOrSave(stepKey(step)) && !tried.includes(stepKey(step)))
    .map((step) => toFix('run', step, gistOf(step)));
}

/** The flag, variable or folder with which the same command passed. */
function changedRun(passing: string, failing: string): Fix[] {
  const line = withoutOutputHandling(passing);
  const before = new Set(withoutOutputHandling(failing).split(' '));
  const added = line.split(' ').filter((word) => !before.has(word) && !['--', '&&'].includes(word));
  return added.length > 0 ? [toFix('rerun-as', line, added.join(' '))] : [];
}

/** Whether `line` does the same job with another program: `python3 app.py` after `python app.py`. */
function replaces(line: string, goal: string): boolean {
  const [, ...rest] = goal.split(' ');
  const other = goalOf(line);
  return rest.length > 0 && other !== goal && other.endsWith(` ${rest.join(' ')}`) && !isLookingAround(other);
}

/** How the session got past the error of `failing`, judging by the steps after it. `null` if it did not. */
export function recoveryFrom(failing: Step, after: readonly Step[]): Recovery | null {
  const goal = goalOf(failing.subject);
  let fixes: Fix[] = [];
  for (const step of after) {
    const { type, subject, failed } = step;
    if (type === 'edit') fixes.push(toFix('edit', subject));
    else if (step.signature === failing.signature) {
      // What was tried so far did not help.
      fixes = [];
    } else if (failed === false && runs(subject, goal)) {
      const prepared = commandFixes(subject, failing.subject);
      fixes.push(...(prepared.length > 0 ? prepared : changedRun(subject, failing.subject)));
      // A command that passes with nothing changed is flaky, and there is no fix to teach.
      return fixes.length > 0 ? { fixes, isProven: true } : null;
    } else if (failed === false && replaces(subject, goal)) {
      const program = goalOf(subject).slice(0, -goal.slice(goal.indexOf(' ')).length);
      return { fixes: [toFix('rerun-as', withoutOutputHandling(subject), program)], isProven: true };
    } else if (failed !== true) fixes.push(...commandFixes(subject, failing.subject));
  }
  const next = fixes[0];
  return next?.how === 'run' ? { fixes: [next], isProven: false } : null;
}
