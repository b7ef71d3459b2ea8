import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { CHECK, FIX, verdict, Workshop } from '@/e2e/support/runs';
import { harvest } from '@/harvest/run/harvest';
import { landRun } from '@/lib/runs/merge/land';
import { logRole, readRoleLog } from '@/lib/runs/roles/log';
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

test("forgetting a session takes a role's words on its run, and leaves its other turns", async () => {
  const shop = new Workshop();
  const { id, evidence } = await shop.propose('Reindex the invoice', 4);
  shop.cast([FIX]);
  const run = await shop.run(id, { checks: [CHECK] });
  const turn = (landing: string, text: string) =>
    logRole(shop.pantry, shop.project, {
      ...{ type: 'turn', at: '2026-03-01T09:00:00.000Z', role: 'watcher', id: `turn-${landing}`, outcome: 'answered' },
      ...{ reason: null, version: '1', promptVersion: '1', harness: null, model: null, independent: null },
      landing,
      spent: run.spent,
      moves: [{ id: 'move', move: 'works', text }],
    });
  turn(run.id, 'Initech has its invoice');
  turn('another', 'The header shows');
  await forget(shop.pantry, { session: evidence[0]?.session ?? '' });
  const { turns } = readRoleLog(shop.pantry, shop.project, 'watcher');
  expect(turns.map(({ moves }) => moves[0]?.text)).toEqual(['The header shows', '[forgotten]']);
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
