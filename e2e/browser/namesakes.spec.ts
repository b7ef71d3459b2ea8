import { expect } from '../support/browser';
import { CHANGELOG, TRANSLATIONS } from '../support/habits';
import { test } from '../support/inbox';

test('two projects with one folder name are told apart', async ({ dashboard, page, sandbox, owner }) => {
  await owner.asks(CHANGELOG, 3, { project: sandbox.makeRepository('work/api') });
  await owner.asks(TRANSLATIONS, 3, { project: sandbox.makeRepository('play/api') });
  for (const address of ['/signals', '/ledger', '/tidy', '/settings']) {
    await dashboard.open(address);
    for (const name of [/(^|\s)work\/api/, /(^|\s)play\/api/])
      await expect(
        page.getByRole('main').getByText(name).filter({ visible: true }).and(page.locator(':not(option)')).first(),
      ).toBeVisible();
  }
  await page.getByRole('button', { name: 'Forget work/api' }).click();
  await expect(page.getByText('Forget work/api?')).toBeVisible();
});
