import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { ran } from '@/e2e/support/typed-history';
import { DAY } from '@/lib/base/time';
import type { Happening } from '@/lib/harness/store';
import { listProposals } from '@/lib/signals/proposals/list';
import { harvest } from './harvest';

const START = Date.parse('2026-03-01T09:00:00Z');
const typed = (text: string): Happening => ({ type: 'prompt', form: 'prompt', text });

/** Each is a request and what the agent then did. */
const episode = fc.constantFrom<Happening[]>(
  [typed('Rotate the signing keys'), ran('make rotate-keys'), ran('make verify-keys')],
  [typed('please rotate the signing keys'), ran('make rotate-keys')],
  [typed('Open a pull request'), ran('gh pr create --fill')],
  [typed('Open a pull request'), { type: 'skill', by: 'agent', name: 'open-pr' }],
  [typed('Rotate the signing keys and run the linter'), ran('make rotate-keys'), ran('pnpm lint')],
  [typed('upload it to TestFlight'), ran('fastlane beta')],
  [typed('push a fresh build to TestFlight'), ran('fastlane beta')],
  [{ type: 'interrupt' }, typed('Run the linter'), ran('pnpm lint')],
  [typed('Run the linter'), ran('pnpm lint')],
  [typed('use pnpm, not npm')],
  [typed("don't use default exports")],
  [
    typed('Why is the basket empty?'),
    ran('pnpm test', true, 'Error: no such table: coupons'),
    ran('pnpm db:migrate'),
    ran('pnpm test'),
  ],
);
const session = fc.record({
  cwd: fc.constantFrom('/srv/shop', '/srv/shop', '/srv/blog'),
  steps: fc.array(episode, { minLength: 1, maxLength: 4 }).map((episodes) => episodes.flat()),
});
type Session = typeof session extends fc.Arbitrary<infer Value> ? Value : never;

/** Sessions, and the order in which their pieces arrive. A session's nth turn brings the nth of its three parts. */
const arrivals = fc.array(session, { minLength: 6, maxLength: 9 }).chain((sessions) => {
  const turns = sessions.flatMap((_, day) => [day, day, day]);
  const pieces = fc.shuffledSubarray(turns, { minLength: turns.length });
  return fc.tuple(fc.constant(sessions), pieces);
});

function newMachine(sessions: readonly Session[]) {
  const sandbox = new Sandbox();
  sandbox.setNow(START + 10 * DAY);
  sandbox.write(
    '.claude/skills/open-pr/SKILL.md',
    '---\nname: open-pr\ndescription: Open a pull request\n---\nUse gh.\n',
  );
  return {
    write(day: number, share: number) {
      const { cwd, steps } = sessions[day] ?? expect.unreachable();
      const timed = steps.map((step, place) => ({ ...step, at: START + day * DAY + place * 20_000 }));
      return sandbox.writeSession({ id: `s${day}`, cwd, steps: timed.slice(0, Math.ceil(steps.length * share)) });
    },
    async proposals() {
      await harvest(sandbox.pantry);
      return listProposals(sandbox.pantry, { all: true })
        .map(({ kind, title, why, draft, project, cost, evidence }) => ({
          ...{ kind, title, why, draft, project, cost },
          sessions: evidence.map(({ session }) => session),
          // Of a request that a session made twice, the one that was logged first is quoted.
          errors: evidence.map(({ quote }) => quote).filter((quote) => quote.includes('failed')),
        }))
        .sort((a, b) => a.title.localeCompare(b.title));
    },
  };
}

test('sessions that arrive in any order and in any pieces give the proposals of one harvest', async () => {
  let proposed = 0;
  const givesTheSame = async ([sessions, pieces]: [Session[], number[]]) => {
    const [whole, piecemeal] = [newMachine(sessions), newMachine(sessions)];
    for (const day of sessions.keys()) await whole.write(day, 1);
    const expected = await whole.proposals();
    proposed += expected.length;

    for (const [place, day] of pieces.entries()) {
      await piecemeal.write(day, pieces.slice(0, place + 1).filter((other) => other === day).length / 3);
      await piecemeal.proposals();
    }
    expect(await piecemeal.proposals()).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(arrivals, givesTheSame), { seed: 20261231, numRuns: 25, endOnFailure: true });
  expect(proposed).toBeGreaterThan(25);
});
