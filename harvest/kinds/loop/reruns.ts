import { and, eq, gte, inArray, sql } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Detector, Draft, Occurrence } from '@/harvest/detector';
import { groupBy } from '@/lib/collections/collections';
import { codeSpan } from '@/lib/files/markdown';
import { isLookingAround, stepKey, stepsOf } from '@/lib/lessons/shell';

const CHECK =
  /(?:^|[ :/_-])(?:tests?|spec|e2e|lint|check|typecheck|build|verify|vet|clippy|tsc|eslint|biome|ruff|mypy|pytest|jest|vitest|rspec|phpunit|tox)(?:$|[ :.])/;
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

/** A failed check that is run again with no edit between. */
export const detectReruns: Detector = ({ db }) => {
  const { id, harness, session, at, seq, type, subject, failed } = events;
  const failures = db
    .select({ id, harness, session, at, subject })
    .from(events)
    .where(eq(failed, true))
    .orderBy(at, seq)
    .all();
  const value = sql.placeholder;
  const stepsFrom = db
    .select({ id, at, type, subject, failed })
    .from(events)
    .where(
      and(
        eq(session, value('session')),
        eq(harness, value('harness')),
        gte(at, value('at')),
        inArray(type, ['command', 'edit']),
      ),
    )
    .orderBy(at, seq)
    .limit(MAX_LOOKS + 2)
    .prepare();

  const checks = new Map<string, string | undefined>();
  const reruns = failures.flatMap(({ subject: line, ...failure }): Rerun[] => {
    if (!checks.has(line)) checks.set(line, checkIn(line));
    const check = checks.get(line);
    if (!check) return [];
    const steps = stepsFrom.all(failure);
    const after = steps.slice(steps.findIndex((step) => step.id === failure.id) + 1);
    const next = after.find(
      (step) =>
        step.type === 'edit' || />\s*[^&\s]/.test(step.subject) || !stepsOf(step.subject).every(isLookingAround),
    );
    if (next?.type !== 'command' || checkIn(next.subject) !== check || next.at - failure.at > MAX_PAUSE_MS) return [];
    const passed = next.failed === false;
    const quote = `${check} failed, was run again unchanged, and ${passed ? 'passed' : 'did not pass'}`;
    return [
      {
        ...failure,
        source: `rerun ${next.id}`,
        at: next.at,
        pattern: `Reran a failed check unchanged: ${stepKey(check)}`,
        quote,
        check,
        passed,
      },
    ];
  });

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
