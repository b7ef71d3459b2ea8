import { randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import type { Happening } from '@/lib/harness/happenings';
import { listSignals } from '@/lib/signals/ledger/list';
import { harvest } from './harvest';
import { readTotals } from './totals';

const prompt = (text: string): Happening => ({ type: 'prompt', form: 'prompt', text });
const FAILURE: Happening = {
  type: 'command',
  command: 'npm test',
  failed: true,
  output: 'Error: no such table: coupons',
};

/** A harvested session, and a way to go on with it. */
async function openSession() {
  const { sandbox, pantry, project } = new Timeline();
  const [id, start] = [randomUUID(), pantry.now() - 3_600_000];
  const steps: Happening[] = [];
  async function append(...more: Happening[]) {
    steps.push(...more);
    await sandbox.writeSession({
      id,
      cwd: project,
      steps: steps.map((step, n) => ({ ...step, at: start + n * 1000 })),
    });
  }
  await append(prompt('Add coupons to the checkout'));
  await harvest(pantry);
  return { pantry, append, onPutOff: vi.fn() };
}

test('tool calls that were put off are stored at once, and searched by the next whole harvest', async () => {
  const { pantry, append, onPutOff } = await openSession();
  await harvest(pantry, { onPutOff });
  expect(onPutOff).not.toHaveBeenCalled();

  await append(FAILURE, FAILURE, FAILURE, FAILURE);
  await harvest(pantry, { onPutOff });
  await harvest(pantry, { onPutOff });
  expect(onPutOff).toHaveBeenCalledTimes(2);
  expect(readTotals(pantry)).toMatchObject({ lastEvent: 4, signals: 0 });
  expect(await harvest(pantry)).toMatchObject({ sessions: 1, signals: 1 });
});

test('a new prompt is never put off', async () => {
  const { pantry, append, onPutOff } = await openSession();
  await append(FAILURE, prompt("Don't use default exports"));
  await harvest(pantry, { onPutOff });
  expect(onPutOff).not.toHaveBeenCalled();
  expect(listSignals(pantry, {}).signals).toContainEqual(
    expect.objectContaining({ pattern: expect.stringMatching(/default exports/) }),
  );
});
