import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG } from '../support/habits';
import { test } from '../support/inbox';
import { Timeline } from '../support/timeline';

test('an empty ledger says why', async ({ dashboard, page }) => {
  await dashboard.open('/ledger');
  await expect(page.getByText('No signals yet')).toBeVisible();
  await expectAccessible(page);
});

test('signals and sessions are paged', async ({ owner, dashboard, page }) => {
  await owner.asks(CHANGELOG, 53);
  await dashboard.open('/ledger');
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveCount(50);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Next page' }).click();
  await expect(rows).toHaveCount(3);

  await page.getByRole('link', { name: 'Sessions' }).click();
  await expect(page.getByText('1–50 of 53')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Sessions' })).toBeVisible();
});

test("searching the owner's prompts leads to the session", async ({ owner, dashboard, page }) => {
  await owner.asks(CHANGELOG, 3);
  await dashboard.open('/ledger');
  await page.getByRole('searchbox').fill('"(* OR');
  await expect(page.getByText('Nothing matches')).toBeVisible();

  await page.getByRole('searchbox').fill('basket round');
  await expect(page.locator('tbody mark')).toHaveText(['basket', 'round']);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'basket' }).click();
  const turns = page.getByRole('list', { name: 'What you typed' }).getByRole('listitem');
  await expect(turns).toContainText(['basket', CHANGELOG, 'thanks']);
  await expectAccessible(page);
});

test('a hit on a later page of a long session is brought into view', async ({ sandbox, dashboard, page }) => {
  const turns = Array.from({ length: 99 }, (_, n) => (n === 90 ? 'Move the ÉCOLE table to ClickHouse' : `Step ${n}`));
  await new Timeline(sandbox).session(turns);
  await dashboard.open(`/ledger?${new URLSearchParams({ q: 'house "école table"' })}`);
  await expect(page.locator('tbody mark')).toHaveText(['ÉCOLE table', 'House']);
  await page.getByRole('link', { name: 'Move the' }).click();
  await expect(page.locator('li[aria-current] mark').last()).toBeInViewport();
});
