import { expect, test } from 'vitest';
import { harvest } from '@/harvest/run/harvest';
import { logSignal, UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { changeState, newState } from '@/lib/tasks/gate/state';
import { SKIPPED_PATTERN } from '@/lib/tasks/gate/texts';
import { resumeTask } from '@/lib/tasks/handoff/resume';
import { readTaskBoard } from '@/lib/tasks/overview/board';
import { Workbench } from '../support/tasks';

test("a week counts finish lines, skips, first tries, and the owner's turns and minutes", async () => {
  const repo = new Workbench();
  repo.sandbox.setNow('2026-03-03T09:00:00Z');
  const { pantry } = repo.sandbox;
  for (const [session, ownerSpoke] of [['A', true] as const, ['C', false] as const]) {
    const state = newState({ session, harness: 'any', checkout: repo.cwd, startedAt: pantry.now() });
    changeState({ pantry, project: repo.cwd }, state, { askedAt: pantry.now(), ownerSpoke });
  }
  await repo.start({ session: 'A' });
  await repo.verify('A');
  await resumeTask(pantry, repo.location, { session: 'B' });
  repo.write({ ok: '' });
  await repo.verify('B');
  await repo.start({ session: 'C' });
  await repo.verify('C');
  const skip = { kind: 'loop', pattern: SKIPPED_PATTERN, session: 'D', harness: UNKNOWN, source: 'hook' } as const;
  logSignal(pantry, repo.location, skip);
  await repo.transcript(
    'A',
    '2026-03-03T08:00:00Z',
    [{ type: 'prompt', form: 'prompt', text: 'word '.repeat(71) }],
    'one',
  );
  await repo.transcript('B', '2026-03-03T08:30:00Z', [], 'two');
  await repo.transcript('C', '2026-03-03T08:40:00Z', [], 'two');
  repo.sandbox.setNow('2026-03-10T09:00:00Z');
  await harvest(repo.sandbox.pantry);

  const { weeks, routes } = await readTaskBoard(repo.sandbox.pantry);
  expect(weeks.at(-2)).toMatchObject({
    week: '2026-03-02',
    ...{ agreed: 2, selfSet: 1, skips: 1, met: 2, missed: 0, firstTryPasses: 1, firstTryFailures: 1 },
    // Four turns and 80 words, over two tasks.
    ...{ sessionsPerTask: 1.5, turnsPerTask: 2, minutesPerTask: 3 },
  });
  expect(weeks.at(-1)).toMatchObject({ tasks: 0, turnsPerTask: null });
  expect(routes.map(({ model, passes }) => [model, passes])).toEqual([
    ['one', 0],
    ['two', 1],
  ]);
  expect(repo.plan('A')).toContain('agreement: agreed');
});
