import { DAY } from '@/lib/base/time';
import { expect, expectAccessible, hydrated } from '../support/browser';
import { CHANGELOG, NOW, STAGING, TOO_LONG, TRANSLATIONS } from '../support/habits';
import { test } from '../support/inbox';

test('a proposal shows its evidence, and the turns around a quote', async ({
  owner,
  dashboard,
  page,
  inbox,
  sandbox,
}) => {
  await owner.asks(CHANGELOG, 3);
  await dashboard.open('/signals');
  await expect(inbox.detail).toContainText('A new skill for shop');
  await expect(inbox.detail).toContainText('typed in 3 sessions');
  await expect(inbox.detail).toContainText(`Feb 21, 2026 · shop · ${sandbox.pantry.harnesses[0]?.name}`);
  await expect(inbox.detail).toContainText('14 days left');
  await expect(inbox.detail).toContainText(/Why these are grouped\. \w+/);
  await expect(inbox.detail.getByRole('img', { name: '3 sightings in the week from Feb 16' })).toBeVisible();

  await inbox.button('Context').last().click();
  const turns = page.getByRole('list', { name: 'Your turns around this quote' }).getByRole('listitem');
  await expect(turns).toHaveText(['Why does the basket total round down?', CHANGELOG, 'thanks']);
  await expectAccessible(page);
});

test('only what is on screen starts its 14 days', async ({ owner, dashboard, sandbox }) => {
  const shown = () => sandbox.json<{ event: string }[]>(['outcomes']).length;
  await owner.hasThreeHabits();
  await dashboard.open('/settings');
  expect(shown()).toBe(0);
  await dashboard.open('/signals?q=staging');
  expect(shown()).toBe(1);
});

test('tabs, filters and search live in the URL', async ({ owner, dashboard, page, inbox, sandbox }) => {
  await owner.asks(CHANGELOG, 3);
  await owner.asks(TRANSLATIONS, 3, { project: sandbox.makeRepository('blog') });
  await owner.asks(STAGING, 3, { harness: 1 });
  await owner.asks(TOO_LONG, 3);
  await dashboard.open('/signals');
  await expect(inbox.rows).toHaveCount(3);

  await page.getByLabel('Project', { exact: true }).selectOption({ label: 'shop' });
  await expect(inbox.rows).toHaveCount(2);
  await page.getByLabel('Harness', { exact: true }).selectOption(sandbox.pantry.harnesses[1]?.id ?? '');
  await expect(page).toHaveURL(/project=.*harness=/);
  await page.reload();
  await hydrated(page);
  await expect(inbox.rows).toContainText([STAGING]);

  await page.getByRole('searchbox').fill('changelog');
  await page.getByRole('link', { name: 'Clear the filters' }).click();
  await expect(inbox.rows).toHaveCount(3);
  await page.keyboard.press('/');
  await page.keyboard.type('CATALOGUES regen');
  await expect(inbox.rows).toHaveText([new RegExp(TRANSLATIONS)]);

  await dashboard.open('/signals?tab=queued&kind=voice');
  await expect(inbox.detail).toContainText('Waiting until voice unlocks');
});

test('an empty inbox explains itself, and fills when the third session lands', async ({
  owner,
  dashboard,
  page,
  inbox,
}) => {
  await owner.asks(CHANGELOG, 2);
  await dashboard.open('/signals');
  await expect(page.getByRole('main')).toContainText(/Sessions2.*Prompts6.*Signals2.*Patterns1.*Proposals0/);
  await expect(page.getByRole('listitem').filter({ hasText: '2 of 3 sessions' })).toContainText(/changelog/i);
  await expectAccessible(page);

  await owner.asks(CHANGELOG, 1);
  await expect(inbox.title).toHaveText(CHANGELOG);
});

test("a session in any harness's store reaches an open page", async ({ owner, dashboard, inbox, sandbox }) => {
  test.slow();
  const { length } = sandbox.pantry.harnesses;
  for (let harness = 0; harness < length; harness++) await owner.asks(CHANGELOG, 1, { harness });
  await dashboard.open('/signals');
  for (let harness = 1; harness < length; harness++) {
    await owner.asks(CHANGELOG, 1, { harness });
    await expect(inbox.rows).toContainText([`in ${length + harness} sessions`]);
  }
});

test('a verdict given in the terminal shows without a reload', async ({ owner, dashboard, inbox, sandbox }) => {
  await owner.hasThreeHabits();
  await dashboard.open('/signals');
  const [first] = sandbox.json<{ id: string }[]>(['proposals']);
  sandbox.run(['verdict', first?.id ?? '', 'reject']);
  await expect(inbox.title).toHaveText(TRANSLATIONS);
});

test('the inbox opens on the news since the last review', async ({ owner, dashboard, page, inbox, sandbox }) => {
  await owner.asks(CHANGELOG, 3);
  sandbox.configure({ kinds: { voice: { enabled: true } } });
  sandbox.setNow(NOW - 3 * DAY);
  sandbox.run(['harvest']);
  sandbox.run(['verdict', sandbox.json<{ id: string }[]>(['proposals'])[0]?.id ?? '', 'accept']);
  sandbox.setNow(NOW);
  await owner.asks(STAGING, 12);
  await dashboard.open('/signals');

  await expect(page.getByText('1 new proposal since your review on Mar 8')).toBeVisible();
  await expect(inbox.rows).toContainText(['New']);
  await expect(page.getByRole('list', { name: 'News' })).toContainText(/voice is silent.*It has never fired/);
  await expectAccessible(page);
});

test('markup in a prompt stays text', async ({ owner, dashboard, page, inbox }) => {
  await owner.asks('Replace the <img src=x onerror=alert(1)> banner in the storefront header', 3);
  await dashboard.open('/signals');
  await inbox.button('Context').first().click();
  await expect(page.getByRole('list', { name: 'Your turns' })).toContainText('<img src=x onerror=alert(1)>');
  await expect(page.locator('main img')).toHaveCount(0);
});

test('the keys are listed, and the palette and chords jump anywhere', async ({ owner, dashboard, page, inbox }) => {
  await owner.hasThreeHabits();
  await dashboard.open('/signals');
  await page.keyboard.press('?');
  await expect(inbox.dialog).toContainText('Edit then accept');
  await expectAccessible(page);
  await page.keyboard.press('a');
  await page.keyboard.press('Escape');
  await expect(inbox.dialog).toBeHidden();

  await page.keyboard.type('go');
  await expect(page).toHaveURL(/\/outcomes$/);
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: STAGING })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type('smoke');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(STAGING);
  expect(owner.events()).toEqual([]);
});

test('an unknown proposal is not found', async ({ dashboard, page }) => {
  await dashboard.open('/signals/routine-00000000');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Not found');
  await expectAccessible(page);
});
