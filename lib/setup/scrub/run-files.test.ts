import fs from 'node:fs';
import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { CHECK, FIX, verdict, Workshop, WRONG } from '@/e2e/support/runs';
import { harvest } from '@/harvest/run/harvest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { landRun } from '@/lib/runs/merge/land';
import { takeTurn } from '@/lib/runs/roles/engine';
import { logRole, readRoleLog } from '@/lib/runs/roles/log';
import { planRole } from '@/lib/runs/roles/plan';
import { requireRole } from '@/lib/runs/roles/role';
import { approve } from '@/lib/runs/state/approvals';
import { setItemStatus } from '@/lib/runs/state/backlog-file';
import { claimItem } from '@/lib/runs/state/lease';
import { runFile } from '@/lib/runs/state/store';
import { forget } from '../forget/forget';

const holding = ({ sandbox }: Workshop) =>
  filesHolding(sandbox.home, 'initech').filter((name) => !name.endsWith('config.json'));
const SAYING = {
  ...FIX,
  reply: 'For Initech.\n{"lessons":[{"text":"Ask Initech","triggers":{"topics":["initech"],"files":["initech/**"]}}]}',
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

test('a denied word leaves a scope, which still takes in the same files', async () => {
  const shop = new Workshop();
  const change = { ...FIX, writes: { ...FIX.writes, 'initech.txt': 'x' } };
  shop.cast([change]);
  const scope = ['total.txt', 'initech.txt'];
  await shop.work({ scope, type: 'initech' });
  const waiting = await shop.add({ scope });
  approve(shop.pantry, waiting);
  shop.sandbox.configure({ deny: ['Initech'] });
  await harvest(shop.pantry);
  expect(shop.items()[1]).toMatchObject({ scope: ['total.txt', '*.txt'], approved: false });

  shop.cast([change]);
  expect(await shop.run(waiting.id)).toMatchObject({ status: 'review' });
  shop.cast([change]);
  expect(await shop.work({ scope })).toMatchObject({ status: 'review' });
  shop.cast([change]);
  expect(await shop.run((await shop.add()).id, { scope })).toMatchObject({ status: 'review' });
  expect(holding(shop).filter((file) => !file.startsWith('worktrees'))).toEqual([]);
});

test('a secret that earlier rules missed leaves a run and its goal, and no check is rewritten', async () => {
  const shop = new Workshop();
  shop.cast([{ ...FIX, reply: 'I ran STANDIN' }]);
  const run = await shop.work({ goal: 'It works after STANDIN', checks: [CHECK, 'true STANDIN'] });
  const [{ file = '' } = {}] = shop.items();
  for (const stored of [file, runFile(shop.pantry, run, 'run.json'), runFile(shop.pantry, run, 'output.jsonl')])
    fs.writeFileSync(stored, shop.read(stored).replaceAll('STANDIN', 'vault login initech'));
  openIndex(shop.pantry).$client.exec('DELETE FROM caches');
  expect((await harvest(shop.pantry)).problems).toEqual([]);
  expect(holding(shop)).toEqual([expect.stringContaining('backlog')]);
  expect(shop.items()).toMatchObject([
    { goal: 'It works after vault login [secret]', checks: [CHECK, 'true vault login initech'] },
  ]);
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

test('forgetting a session reaches a turn that was shown its run without naming it, and the turns after', async () => {
  const shop = new Workshop();
  const { id, evidence } = await shop.propose('Reindex the invoice', 4);
  const other = await shop.add();
  const ask = async (text: string) => {
    const reply = JSON.stringify({ moves: [{ move: 'reorder', item: other.id, text }] });
    shop.cast([{ reply }], [{ reply }]);
    const plan = await planRole(shop.pantry, shop.project, requireRole(shop.pantry, 'owner'));
    if (typeof plan === 'string') throw new Error(plan);
    await takeTurn(shop.pantry, plan);
  };
  await ask('All is calm');
  shop.cast([WRONG]);
  const run = await shop.run(id, { checks: [CHECK] });
  await ask('Initech is the trouble');
  setItemStatus(shop.pantry, run, 'dropped');
  await ask('As I said of Initech');
  await forget(shop.pantry, { session: evidence[0]?.session ?? '' });
  const { turns } = readRoleLog(shop.pantry, shop.project, 'owner');
  expect(turns.map(({ moves }) => moves[0]?.text)).toEqual(['[forgotten]', '[forgotten]', 'All is calm']);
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
