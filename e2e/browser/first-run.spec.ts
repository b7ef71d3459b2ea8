import fs from 'node:fs';
import { withLongLock } from '@/lib/core/pantry/locks';
import { expect, expectAccessible, hydrated } from '../support/browser';
import { CHANGELOG } from '../support/habits';
import { test } from '../support/inbox';
import { RunningServer } from '../support/server';

test('with no transcripts the page says where it looked, and starts the demo', async ({
  dashboard,
  page,
  sandbox,
  inbox,
}) => {
  await dashboard.open('/signals');
  await expect(page.getByText('No transcripts found')).toBeVisible();
  const sources = page.getByRole('list', { name: 'Sources' });
  for (const harness of sandbox.pantry.harnesses) {
    await expect(sources).toContainText((await harness.store()).roots(sandbox.pantry)[0] ?? '');
  }
  await expectAccessible(page);

  await inbox.button('Try the demo').click();
  await page.getByText('These sessions are made up').waitFor();
  await expect(inbox.rows.first()).toBeVisible();
  await expectAccessible(page);
  expect(sandbox.json(['proposals', '--all'])).toEqual([]);
});

test("the demo neither shows nor changes anything of the owner's", async ({
  dashboard,
  page,
  sandbox,
  inbox,
  owner,
}) => {
  await owner.asks('Recalibrate the flux capacitor before the release', 3);
  const files = () => fs.readdirSync(sandbox.root, { recursive: true }).sort();
  const before = files();
  await dashboard.open('/signals', { args: ['--demo'] });
  await expect(page.getByRole('main')).not.toContainText('capacitor');
  await page.keyboard.press('a');
  await expect(inbox.toast('Accepted')).toBeVisible();
  await dashboard.open('/settings');
  await expect(page.getByRole('main')).not.toContainText(sandbox.root);
  expect(files()).toEqual(before);
});

test('the page is there during the first harvest, and fills when it lands', async ({ page, sandbox, inbox, owner }) => {
  await owner.asks(CHANGELOG, 3);
  const server = new RunningServer(sandbox);
  try {
    await withLongLock(sandbox.pantry, 'harvest', async () => {
      await page.goto(await server.link());
      await hydrated(page);
      await expect(page.getByText('Reading your history')).toBeVisible();
      await expect(page.getByRole('main').getByRole('progressbar')).toBeVisible();
      await expectAccessible(page);
    });
    await expect(inbox.title).toHaveText(CHANGELOG);
    await expect(page.getByRole('progressbar')).toHaveCount(0);
  } finally {
    await server.stop();
  }
  await expect(page.getByText('The server has stopped')).toBeVisible();
  await inbox.button('Accept').click();
  await expect(inbox.toast('The server did not answer')).toBeVisible();
  await expect(inbox.title).toHaveText(CHANGELOG);
});
