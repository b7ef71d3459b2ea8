import path from 'node:path';
import { expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';

const child = { session: 'child', parent: 'one' };

async function withParent() {
  const place = new Workplace().optIn({ gate: false });
  await place.say('Audit the rounding');
  const stop = async (report: string | null) => (await place.play({ type: 'child-stop', report, ...child })).archive;
  return { place, stop };
}

test('a child that has reported is archived, once', async () => {
  const { stop } = await withParent();
  expect(await stop('Rounding is fine.')).toEqual(['child']);
  expect(await stop('Rounding is fine.')).toBeUndefined();
});

test.each([null, ' ', 'Found two. Which currency should I use?', 'I am waiting for your approval.'])(
  'a child that ends with %j stays',
  async (report) => {
    expect(await (await withParent()).stop(report)).toBeUndefined();
  },
);

test('a child whose parent no hook saw stays', async () => {
  const place = new Workplace().optIn();
  expect(await place.play({ type: 'child-stop', report: 'Done.', ...child })).toEqual({});
});

test('a child that worked in a worktree stays until that work is merged', async () => {
  const { place, stop } = await withParent();
  const { sandbox, project } = place;
  const side = path.join(sandbox.root, 'side');
  sandbox.git(project, 'worktree', 'add', '--quiet', side);
  await place.refusal(sandbox.write(path.join(side, 'audit.md'), 'Fine.'), child);
  expect(await stop('Done.')).toBeUndefined();
  sandbox.git(side, 'add', '.');
  sandbox.git(side, 'commit', '--quiet', '--message=Audit');
  expect(await stop('Done.')).toBeUndefined();
  sandbox.git(project, 'merge', '--quiet', 'side');
  expect(await stop('Done.')).toEqual(['child']);
});
