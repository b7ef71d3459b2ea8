import { decide } from '@/lib/signals/proposals/verdict';
import { expect, expectAccessible, test } from '../support/browser';
import { CHECK, FIX, verdict, Workshop } from '../support/runs';

const SLOW = { timeout: 60_000 };

test('the button on a proposal leads to a landed commit', async ({ dashboard, page, sandbox }) => {
  const shop = new Workshop(sandbox);
  const { id } = await shop.propose('Reindex the invoice');
  decide(shop.pantry, { id, verdict: 'accept' });
  const { worker } = shop.cast([FIX], [verdict('Is <b>this</b> right?'), verdict()]);
  await dashboard.open('/signals?tab=decided');
  await page.getByRole('button', { name: 'Do it for me' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Worker.*Rights.*Critic.*Caps/, SLOW);
  await page.getByLabel('Checks').fill(CHECK);
  await expectAccessible(page);
  expect(worker.calls()).toEqual([]);
  await page.getByRole('button', { name: 'Start the run' }).click();

  const main = page.getByRole('main');
  await expect(main).toContainText('Every check passed', SLOW);
  await expect(main).toContainText(/tokens · at least \$.*\+42.*node check\.cjs.*Is <b>this<\/b> right\?/s);
  await expectAccessible(page);
  expect(shop.read('total.txt')).toBe('0\n');
  await page.getByRole('button', { name: 'Land', exact: true }).click();
  await expect(main).toContainText('Landed on main', SLOW);
  expect(shop.git('show', 'main:total.txt')).toBe('42');
  expect(shop.proposals()[0]?.appliedAt).not.toBeNull();
});

test('a run shows its output until Stop, and outlives the server', async ({ dashboard, page, sandbox }) => {
  const shop = new Workshop(sandbox);
  shop.cast([{ plays: 'stopped' }]);
  const { id } = await shop.add();
  const start = async (button: string) => {
    await page.getByRole('button', { name: button, exact: true }).click();
    await page.getByRole('button', { name: 'Start the run' }).click();
    await expect(page.getByRole('main')).toContainText(/It is running.*Attempt 1 of 3/s, SLOW);
  };
  try {
    await dashboard.open('/runs');
    await start('Run');
    await page.getByRole('link', { name: 'Runs' }).click();
    await expect(page.getByRole('table', { name: 'Backlog' })).toContainText('leased');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Stop' }).click();
    await page.getByRole('list', { name: 'Waiting for you' }).getByRole('link').click();
    await expect(page.getByRole('main')).toContainText('You stopped it');

    await start('Go on');
    await page.goto('about:blank');
    await dashboard.server().stop();
    expect(shop.runs()).toMatchObject([{ status: 'running' }]);
  } finally {
    sandbox.run(['runs', 'stop', id]);
  }
});
