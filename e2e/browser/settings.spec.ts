import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG, TOO_LONG } from '../support/habits';
import { test } from '../support/inbox';

test.beforeEach(({ owner }) => owner.asks(CHANGELOG, 3));

test('each source shows its path, what was read and its problems', async ({ dashboard, page, sandbox, owner }) => {
  const steps = [{ type: 'prompt', form: 'prompt', text: 'Hello there', at: 1e12 }] as const;
  const file = await sandbox.writeSession({ id: crypto.randomUUID(), cwd: owner.shop, steps: [...steps] });
  sandbox.write(file, '{"type":"user", broken\n');
  await dashboard.open('/settings');
  const sources = page.getByRole('list', { name: 'Sources' }).locator('> li');
  await expect(sources.first()).toContainText('3 sessions read, 0 left out');
  await expect(sources.first()).toContainText(file);
  await expect(sources.last()).toContainText('Not found');
  await expectAccessible(page);
});

test('an excluded project leaves the inbox until it is let back in', async ({
  dashboard,
  page,
  inbox,
  sandbox,
  owner,
}) => {
  const isExcluded = () => sandbox.pantry.config.projects[owner.shop]?.excluded;
  await dashboard.open('/settings');
  await page.getByRole('switch', { name: 'Exclude: shop' }).click();
  await expect.poll(isExcluded).toBe(true);
  await dashboard.open('/signals');
  await expect(inbox.rows).toHaveCount(0);

  await dashboard.open('/settings');
  await page.getByRole('switch', { name: 'Exclude: shop' }).click();
  await expect.poll(isExcluded).toBe(false);
  await dashboard.open('/signals');
  await expect(inbox.title).toHaveText(CHANGELOG);
});

test('a private project loses its quotes', async ({ dashboard, page, inbox }) => {
  await dashboard.open('/settings');
  await page.getByRole('switch', { name: 'Private: shop' }).click();
  await page.getByRole('link', { name: 'Inbox' }).click();
  await expect(inbox.detail.getByText('Not quoted, since the project is private.')).toHaveCount(3);
});

test('the row of a folder says how many projects its switches cover', async ({ dashboard, page, sandbox }) => {
  sandbox.configure({ projects: { [sandbox.root]: {} } });
  await dashboard.open('/settings');
  await expect(page.getByText('These switches also cover 1 project under this folder.')).toBeVisible();
});

test('forgetting lists what goes, and waits for a yes', async ({ dashboard, inbox, page, sandbox }) => {
  await dashboard.open('/settings');
  await inbox.button('Forget shop').click();
  await expect(inbox.dialog).toContainText(`Delete the proposal “${CHANGELOG}”`);
  await expectAccessible(page);
  await inbox.button('Cancel').click();
  expect(sandbox.json(['sessions'])).toHaveLength(3);

  await inbox.button('Forget shop').click();
  await inbox.button('Forget for good').click();
  await expect(inbox.toast('shop is forgotten')).toBeVisible();
  expect(sandbox.json(['sessions'])).toEqual([]);
});

test('turning a kind on lets its waiting proposal in', async ({ dashboard, page, inbox, owner }) => {
  await owner.asks(TOO_LONG, 3);
  await dashboard.open('/settings');
  await expect(page.getByRole('list', { name: 'Kinds' }).getByText('1 waiting')).toBeVisible();
  await page.getByRole('switch', { name: 'Turn voice on' }).click();
  await expect(page.getByText('You turned it on')).toBeVisible();
  await page.getByRole('link', { name: 'Inbox' }).click();
  await expect(inbox.rows).toHaveCount(2);
});
