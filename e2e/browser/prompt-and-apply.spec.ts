import fs from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG } from '../support/habits';
import { test } from '../support/inbox';

test.beforeEach(({ owner }) => owner.asks(CHANGELOG, 3));

test('transcripts become a proposal, and its verdict a precision', async ({ dashboard, page, inbox, sandbox }) => {
  await dashboard.open('/');
  await expect(inbox.title).toHaveText(CHANGELOG);
  await expect(inbox.quotes).toHaveCount(3);

  await inbox.button('Make me a prompt').click();
  await expect(inbox.dialog).toContainText('Copied');
  const [proposal] = sandbox.json<{ id: string }[]>(['proposals']);
  expect((await inbox.clipboard()).trim()).toBe(sandbox.run(['prompt', proposal?.id ?? '']).stdout.trim());
  await page.keyboard.press('Escape');

  await inbox.button('Accept').click();
  await expect(page.getByRole('list', { name: 'Scores by kind' })).toContainText('Precision 100% 1 of 1');
  await page.getByRole('link', { name: 'Outcomes' }).click();
  await expect(page.getByRole('row', { name: 'accepted' })).toContainText(CHANGELOG);
  await page.getByRole('link', { name: 'Scores', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Scores');
  await expect(page.getByRole('main')).toContainText('100%');
});

test('the second button copies a command for the chosen harness', async ({
  dashboard,
  page,
  inbox,
  owner,
  sandbox,
}) => {
  const harness = sandbox.pantry.harnesses[1];
  await dashboard.open('/signals');
  await page.keyboard.press('p');
  await page.getByLabel('Harness to start').selectOption(harness?.id ?? '');
  await expectAccessible(page);
  await inbox.button('Copy command').click();
  await expect.poll(inbox.clipboard).toContain(`cd ${owner.shop} && ${harness?.launch('')[0]} `);
});

test('with no clipboard the prompt is shown selected', async ({ dashboard, page, inbox }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await dashboard.open('/signals');
  await page.keyboard.press('p');
  await expect(inbox.dialog).toContainText('did not allow copying');
  expect(await page.evaluate(() => getSelection()?.toString())).toContain(CHANGELOG);

  await inbox.button('Copy command').click();
  await expect(page.getByLabel('Text to copy')).toBeFocused();
});

test('applying writes the diff that it showed, and undo removes it', async ({
  dashboard,
  page,
  inbox,
  owner,
  sandbox,
}) => {
  await dashboard.open('/signals');
  await page.keyboard.press('Shift+A');
  await expect(inbox.dialog).toContainText('of always-loaded text');
  await expectAccessible(page);
  const diff = await inbox.dialog.locator('pre').textContent();
  expect(sandbox.git(owner.shop, 'status', '--porcelain')).toBe('');

  await page.keyboard.press('Enter');
  await expect(inbox.toast('Accepted and applied')).toBeVisible();
  const skill = path.join(owner.shop, sandbox.git(owner.shop, 'ls-files', '--others'));
  expect(fs.readFileSync(skill, 'utf8')).toBe(diff?.replace(/^@@.*\n|^\+/gm, ''));
  expect(owner.events()).toEqual(['accepted', 'applied']);

  await page.keyboard.press('u');
  await expect(inbox.title).toHaveText(CHANGELOG);
  expect(fs.readdirSync(owner.shop).sort()).toEqual(['.git', 'README.md']);
});

test('a skill made by hand is linked to its proposal', async ({ dashboard, page, inbox, owner, sandbox }) => {
  const folder = sandbox.pantry.harnesses[0]?.projectPlaces.skills[0] ?? '';
  sandbox.write(path.join(owner.shop, folder, 'ship', 'SKILL.md'), '---\nname: ship\ndescription: Ship it\n---\n');
  await dashboard.open('/signals');
  await page.keyboard.press('a');
  await expect(inbox.toast('Accepted')).toBeVisible();
  await inbox.tab('Decided').click();
  await expect(inbox.detail).toContainText('not applied');
  await expectAccessible(page);

  await page.keyboard.press('l');
  await page.getByRole('option', { name: 'ship' }).click();
  await expect(inbox.detail).toContainText('too early');
  expect(owner.outcomes().at(-1)).toMatchObject({ event: 'linked', skill: 'ship' });
});

test('a file that appears after the preview is left alone', async ({ dashboard, page, inbox, owner, sandbox }) => {
  await dashboard.open('/signals');
  await page.keyboard.press('Shift+A');
  const name = await inbox.dialog.getByText(/SKILL\.md$/).textContent();
  const file = sandbox.write(path.join(owner.shop, name ?? ''), 'Mine.\n');
  await inbox.button('Write 1 file').click();

  await expect(page.locator('[data-sonner-toast][data-type=error]')).toBeVisible();
  await expect(inbox.title).toHaveText(CHANGELOG);
  expect(fs.readFileSync(file, 'utf8')).toBe('Mine.\n');
  expect(owner.events()).toEqual([]);
});
