import fs from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { CHECK, Workshop } from '@/e2e/support/runs';
import { emptyContract } from '@/lib/tasks/contract/contract';
import { approve } from '../state/approvals';
import { backlogFile, readItems, setItemStatus } from '../state/backlog-file';
import { claimItem } from '../state/lease';

let shop: Workshop;
beforeEach(() => {
  shop = new Workshop();
});
const write = (text: string) => shop.sandbox.write(backlogFile(shop.pantry, shop.project), text);

it('reads a file as a person saves it, and keeps their comments and line ends', () => {
  const file = write(
    '\uFEFF# Mine\r\n- Goal: Fix “it”\r\n  Status: READY # soon\r\n  checks: true\r\n  size: small\r\n',
  );
  const [item] = shop.items();
  expect(item).toMatchObject({ status: 'ready', goal: 'Fix “it”', checks: ['true'], approved: false });
  setItemStatus(shop.pantry, { project: shop.project, item: item?.id ?? '' }, 'blocked');
  expect(shop.read(file)).toBe(
    `\uFEFF# Mine\r\n- Goal: Fix “it”\r\n  Status: blocked # soon\r\n  checks: true\r\n  size: small\r\n  id: ${item?.id}\r\n`,
  );
});

it.each([
  ['- goal: A\n  status: waiting on Ann\n', /item 1, "status": expected one of ready, leased, review/],
  ['- goal: A\n- checks: [x]\n', /item 2, "goal"/],
  ['- goal: A\n- goal: A\n', /item 2 has the id of an earlier one/],
  ['- goal: "A\n', /line \d/],
  ['goal: A\n', /expected a list/],
])('names the fault in %j, and does not write over it', async (text, cause) => {
  const file = write(text);
  expect(() => readItems(shop.pantry, shop.project)).toThrow(cause);
  await expect(shop.add()).rejects.toThrow(cause);
  expect(shop.read(file)).toBe(text);
});

it('adds in order, outside the checkout, and reads back what was typed', async () => {
  const checks = ['true', 'echo "a: b" # c\nexit 0'];
  await shop.add({ goal: 'null: #1', checks });
  await shop.add();
  expect(shop.items()).toMatchObject([{ goal: 'null: #1', checks }, { goal: 'The total is 42' }]);
  expect(shop.git('status', '--porcelain', '--ignored')).toBe('');
});

it('holds an approval only for the item as it read', async () => {
  const item = await shop.add();
  approve(shop.pantry, item);
  expect(shop.items()[0]?.approved).toBe(true);
  fs.writeFileSync(item.file, shop.read(item.file).replace(CHECK, `${CHECK} && touch pulled`));
  expect(shop.items()[0]?.approved).toBe(false);
});

it('gives one of two identical claims the lease, until its holder is gone', async () => {
  const { id, project } = await shop.add();
  const base = { branch: 'main', commit: 'c' };
  const claim = { project, item: id, proposal: null, contract: emptyContract(), contractId: 'x', harness: 'h', base };
  const { run, release } = claimItem(shop.pantry, claim);
  expect(() => claimItem(shop.pantry, claim)).toThrow(`is leased to ${run.id}`);
  expect(shop.items()).toMatchObject([{ status: 'leased', run: run.id }]);
  release();
  expect(shop.items()).toMatchObject([{ status: 'ready' }]);
  claimItem(shop.pantry, claim).release();
});

it('keeps nothing for an excluded project', async () => {
  shop.sandbox.configure({ projects: { [shop.project]: { excluded: true } } });
  await expect(shop.add()).rejects.toThrow('excluded');
});
