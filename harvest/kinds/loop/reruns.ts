import type { Detector, Draft, Occurrence } from '@/harvest/detector';
import { analyseSessions } from '@/harvest/session-cache';
import { groupBy } from '@/lib/collections/collections';
import { codeSpan } from '@/lib/files/markdown';
import { isLookingAround, stepKey, stepsOf } from '@/lib/lessons/shell';
import { type AgentStep, stepReader } from './steps';

const CHECK =
  /(?:^|[ :/_-])(?:tests?|spec|e2e|lint|check|typecheck|build|verify|vet|clippy|tsc|eslint|biome|ruff|mypy|pytest|jest|vitest|rspec|phpunit|tox)(?:$|[ :.])/;
const REDIRECT = />\s*[^&\s]/;
/** An agent that looks around for longer than this is investigating, and not spinning. */
const MAX_LOOKS = 6;
/** After a longer pause, the owner may have changed something by hand. */
const MAX_PAUSE_MS = 15 * 60_000;

interface Rerun extends Occurrence {
  check: string;
  passed: boolean;
}

/** The one check that a line runs. A line that also does something else may have changed the result. */
function checkIn(line: string): string | undefined {
  const steps = stepsOf(line).filter((step) => !isLookingAround(step));
  return steps.length > 0 && steps.every((step) => CHECK.test(stepKey(step))) ? steps.join(' && ') : undefined;
}

function draftFor(check: string, reruns: readonly Rerun[]): Draft {
  const passed = reruns.filter((rerun) => rerun.passed).length;
  const why = `In each session this check failed and was run again with no edit between. It then passed in ${passed} of ${reruns.length}.`;
  if (passed * 2 > reruns.length) {
    const text = `${codeSpan(check)} fails and then passes with nothing changed. Find the flaky part and make it deterministic.`;
    return {
      title: `Make "${check}" pass the first time`,
      gist: 'Fix a flaky check',
      why,
      weight: 0.9,
      change: { type: 'hook', text },
    };
  }
  const text = `When ${codeSpan(check)} fails, read its output and change something before you run it again.`;
  return {
    title: `Don't rerun "${check}" unchanged`,
    gist: 'Stop rerunning a failed check unchanged',
    why,
    weight: 0.7,
    change: { type: 'rule', file: 'rules', text, citations: [] },
  };
}

function mayChangeSomething({ type, subject }: AgentStep): boolean {
  return type === 'edit' || REDIRECT.test(subject) || !stepsOf(subject).every(isLookingAround);
}

function rerunsIn(session: string, steps: readonly AgentStep[]): Rerun[] {
  return steps.flatMap(({ harness, at, subject, failed }, place) => {
    const check = failed ? checkIn(subject) : undefined;
    if (!check) return [];
    const next = steps.slice(place + 1, place + 2 + MAX_LOOKS).find(mayChangeSomething);
    if (next?.type !== 'command' || checkIn(next.subject) !== check || next.at - at > MAX_PAUSE_MS) return [];
    const passed = next.failed === false;
    const quote = `${check} failed, was run again unchanged, and ${passed ? 'passed' : 'did not pass'}`;
    const pattern = `Reran a failed check unchanged: ${stepKey(check)}`;
    return { source: `rerun ${next.id}`, harness, session, at: next.at, pattern, quote, check, passed };
  });
}

/** A failed check that is run again with no edit between. */
export const detectReruns: Detector = (history) => {
  const readSteps = stepReader(history.db);
  const analyse = (session: string) => rerunsIn(session, readSteps(session));
  const reruns = [...analyseSessions(history, { name: 'reruns', analyse }).values()].flat();
  return [...groupBy(reruns, ({ check }) => stepKey(check))].map(([check, same]) => ({
    occurrences: same,
    draft(allowed) {
      const sources = new Set(allowed.map(({ source }) => source));
      return draftFor(
        check,
        same.filter(({ source }) => sources.has(source)),
      );
    },
  }));
};
