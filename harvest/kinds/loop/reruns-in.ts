import type { Occurrence } from '@/harvest/drafting/pattern';
import type { AgentEvent, SessionLog } from '@/harvest/text/session-log';
import { isLookingAround, stepKey, stepsOf, withoutOutputHandling } from '@/lib/base/shell/steps';
import { activeMinutes } from '@/lib/history/episodes/episode';

const CHECK =
  /(?:^|[ :/_-])(?:tests?|spec|e2e|lint|check|typecheck|build|verify|vet|clippy|tsc|eslint|biome|ruff|mypy|pytest|jest|vitest|rspec|phpunit|tox)(?:$|[ :.])/;
const REDIRECT = />\s*[^&\s]/;
/** An agent that looks around for longer than this is investigating, and not spinning. */
const MAX_LOOKS = 6;
/** After a longer pause, the owner may have changed something by hand. */
const MAX_PAUSE_MS = 15 * 60_000;

export interface Rerun extends Occurrence {
  check: string;
  passed: boolean;
}

/** The one check that a line runs. A line that also does something else may have changed the result. */
function checkIn(line: string): string | undefined {
  const steps = stepsOf(line).filter((step) => !isLookingAround(step));
  return steps.length > 0 && steps.every((step) => CHECK.test(stepKey(step))) ? steps.join(' && ') : undefined;
}

function mayChangeSomething({ type, subject }: AgentEvent): boolean {
  return type === 'edit' || REDIRECT.test(subject) || !stepsOf(subject).every(isLookingAround);
}

function rerunsIn({ session, steps }: SessionLog): Rerun[] {
  return steps.flatMap(({ harness, at, subject, failed }, place) => {
    const check = failed ? checkIn(subject) : undefined;
    if (!check) return [];
    const next = steps.slice(place + 1, place + 2 + MAX_LOOKS).find(mayChangeSomething);
    if (next?.type !== 'command' || checkIn(next.subject) !== check || next.at - at > MAX_PAUSE_MS) return [];
    // With another folder it is another check, and after a filter it is run again to read more of the output.
    const isSame = withoutOutputHandling(next.subject) === withoutOutputHandling(subject);
    if (!isSame || (next.subject !== subject && subject.includes('|'))) return [];
    // A filter may hide a second failure.
    if (next.failed !== true && next.subject.includes('|')) return [];
    const passed = next.failed === false;
    const cost = { turns: 0, failures: passed ? 1 : 2, minutes: activeMinutes([at, next.at]) };
    const quote = `${check} failed, was run again unchanged, and ${passed ? 'passed' : 'did not pass'}`;
    const pattern = `Reran a failed check unchanged: ${stepKey(check)}`;
    return { source: `rerun ${next.id}`, harness, session, at: next.at, pattern, quote, cost, check, passed };
  });
}

export const rerunsAnalysis = { name: 'reruns', findIn: rerunsIn };
