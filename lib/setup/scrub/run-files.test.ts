import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { CHECK, FIX, verdict, Workshop } from '@/e2e/support/runs';
import { harvest } from '@/harvest/run/harvest';
import { landRun } from '@/lib/runs/merge/land';
import { approve } from '@/lib/runs/state/approvals';
import { claimItem } from '@/lib/runs/state/lease';
import { forget } from '../forget/forget';

const holding = ({ sandbox }: Workshop) =>
  filesHolding(sandbox.home, 'initech').filter((name) => !name.endsWith('config.json'));
const SAYING = {
  ...FIX,
  reply: 'For Initech.\n{"lessons":[{"text":"Ask Initech","triggers":{"topics":["initech"]}}]}',
};

test('a later deny reaches runs and the backlog once none is running, and ends only the approval of a changed check', async () => {
  const shop = new Workshop();
  shop.cast([SAYING], [verdict('Initech wants more'), verdict()]);
  const run = await shop.work({ goal: 'The Initech total is 42', checks: [CHECK, 'echo initech'] });
  approve(shop.pantry, await shop.add({ goal: 'Initech gets a header' }));
  const { release } = claimItem(shop.pantry, { ...run, item: 'item-other' });
  shop.sandbox.configure({ deny: ['Initech'] });
  expect((await harvest(shop.pantry)).problems).toMatchObject([{ reason: expect.stringContaining('is running') }]);
  release();

  expect((await harvest(shop.pantry)).problems).toEqual([]);
  expect(holding(shop)).toEqual([]);
  expect(shop.items()).toMatchObject([
    { id: run.item, status: 'review', approved: false },
    { goal: '[redacted] gets a header', approved: true },
  ]);
  expect(await landRun(shop.pantry, run)).toMatchObject({ status: 'landed' });
});

test('forgetting a session takes what was said out of a run whose proposal stays, and it still lands', async () => {
  const shop = new Workshop();
  const { id, evidence } = await shop.propose('Reindex the invoice', 4);
  shop.cast([SAYING], [verdict('Initech wants more'), verdict()]);
  const run = await shop.run(id, { checks: [CHECK] });
  expect(holding(shop)).toHaveLength(2);
  const { proposals } = await forget(shop.pantry, { session: evidence[0]?.session ?? '' });
  expect([proposals[0]?.action, holding(shop)]).toEqual(['trim', []]);
  expect(await landRun(shop.pantry, run)).toMatchObject({ attempts: [{ verdict: { blockers: ['[forgotten]'] } }, {}] });
});

test('the item of a forgotten proposal is not worked without it', async () => {
  const shop = new Workshop();
  const { id, evidence } = await shop.propose('Reindex the invoice');
  shop.cast([FIX]);
  const run = await shop.run(id, { checks: [CHECK] });
  await forget(shop.pantry, { session: evidence[0]?.session ?? '' });
  expect(shop.runs()).toEqual([]);
  await expect(shop.run(run.item)).rejects.toThrow('which is gone');
});
