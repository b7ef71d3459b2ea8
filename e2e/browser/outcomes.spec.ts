import { text } from 'node:stream/consumers';
import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG, TRANSLATIONS } from '../support/habits';
import { test } from '../support/inbox';

test('an empty log says how it fills', async ({ dashboard, page }) => {
  await dashboard.open('/outcomes');
  await expect(page.getByText('Nothing is logged yet')).toBeVisible();
  await expectAccessible(page);
});

test('the log is filtered, and exported as it is filtered', async ({ owner, sandbox, dashboard, page }) => {
  await owner.hasThreeHabits();
  sandbox.run(['harvest']);
  const [first = '', second = ''] = sandbox.json<{ id: string }[]>(['proposals']).map(({ id }) => id);
  sandbox.run(['verdict', first, 'accept']);
  sandbox.run(['verdict', second, 'reject', '--reason', '=SUM(1,2)']);
  await dashboard.open('/outcomes');
  const rows = page.locator('tbody tr');
  await expect(rows).toContainText([TRANSLATIONS, CHANGELOG]);
  await expectAccessible(page);

  await page.getByLabel('Event').selectOption('rejected');
  await expect(rows).toHaveCount(1);
  async function download(name: string): Promise<string> {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
    return text(await file.createReadStream());
  }
  expect(JSON.parse(await download('Export JSON'))).toEqual(owner.outcomes().slice(1));
  const csv = await download('Export CSV');
  expect(csv.trim().split('\r\n')).toHaveLength(2);
  expect(csv).toContain(`,rejected,routine,${second},${TRANSLATIONS},`);
  expect(csv).toContain(`"'=SUM(1,2)"`);

  sandbox.run(['verdict', second, 'undo']);
  sandbox.run(['verdict', second, 'snooze']);
  const [, rejected, undone, snoozed] = owner.outcomes();
  expect(await download('Export CSV')).toContain(`,${rejected?.id},true,,,\r\n`);
  await dashboard.open('/outcomes?q=shop');
  expect(await download('Export CSV')).toMatch(
    new RegExp(`,undone,undoes,into,until\r\n.*${undone?.id},false,${rejected?.id},,\r\n.*,${snoozed?.until}`, 's'),
  );
  await page.getByRole('searchbox').fill('snoozed');
  await expect(rows).toHaveCount(1);
});
