import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG, STAGING, TRANSLATIONS } from '../support/habits';
import { inboxOn, test } from '../support/inbox';

test.beforeEach(async ({ owner, dashboard, inbox }) => {
  await owner.hasThreeHabits();
  await dashboard.open('/signals');
  await expect(inbox.rows).toContainText([CHANGELOG, TRANSLATIONS, STAGING]);
});

test('accepting moves on and changes no file, and undo comes back', async ({ page, inbox, owner, sandbox }) => {
  await page.keyboard.press('j');
  await page.keyboard.press('a');
  await expect(inbox.title).toHaveText(STAGING);
  await expect(inbox.toast('Accepted')).toContainText(TRANSLATIONS);
  await expectAccessible(page);
  expect(sandbox.git(owner.shop, 'status', '--porcelain')).toBe('');

  await page.keyboard.press('u');
  await expect(inbox.title).toHaveText(TRANSLATIONS);
  expect(owner.events()).toEqual(['accepted', 'undone']);
});

test('keys pressed faster than the server answers each decide their own proposal', async ({ page, owner }) => {
  await page.keyboard.type('ars');
  await expect(page.getByText('You are all caught up')).toBeVisible();
  expect(owner.events()).toEqual(['accepted', 'rejected', 'snoozed']);
  expect(new Set(owner.outcomes().map(({ proposal }) => proposal)).size).toBe(3);
});

test('a double click records one verdict', async ({ inbox, owner }) => {
  await inbox.button('Accept').dblclick({ delay: 60 });
  await expect(inbox.toast('Accepted')).toBeVisible();
  await expect(inbox.rows).toContainText([TRANSLATIONS, STAGING]);
  expect(owner.events()).toEqual(['accepted']);
});

test('a double click drops one quote, and undoes one step', async ({ page, inbox, owner }) => {
  await page.keyboard.press('s');
  await expect(inbox.toast('Snoozed')).toBeVisible();
  await inbox.button('Drop this quote').first().click();
  await expect(inbox.detail).toContainText('4 sightings');
  // The second click, when the next quote has taken the first one's place.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await inbox.toast('Quote dropped').getByRole('button', { name: 'Undo' }).dblclick({ delay: 20 });
  await expect(inbox.detail).toContainText('5 sightings');
  // Actions reach the server in order, so a stray one would come before this.
  await page.keyboard.press('r');
  await expect(inbox.toast('Rejected')).toBeVisible();
  expect(owner.events()).toEqual(['snoozed', 'dropped', 'undone', 'rejected']);
});

test('a cleared inbox lists what was accepted and never applied', async ({ page, inbox }) => {
  await page.keyboard.press('Shift+A');
  await inbox.button('Write 1 file').click();
  await expect(inbox.title).toHaveText(TRANSLATIONS);
  await page.keyboard.type('ar');
  const unapplied = page.getByRole('list', { name: 'Accepted, but not applied' }).getByRole('link');
  await expect(unapplied).toHaveCount(1);
  await expectAccessible(page);
  await unapplied.click();
  await expect(inbox.title).toHaveText(TRANSLATIONS);
  await expect(inbox.button('Apply')).toBeVisible();
});

test("the review keeps its place over a visit to a proposal's own page", async ({ page, inbox }) => {
  await page.keyboard.type('jo');
  await expect(inbox.quotes).toHaveCount(5);
  await page.goBack();
  await expect(inbox.rows).toHaveCount(3);
  await expect(inbox.title).toHaveText(TRANSLATIONS);
});

test('a second tab that is out of date cannot overrule the first', async ({ context, dashboard, inbox, owner }) => {
  const second = await context.newPage();
  await second.route('**/live', () => {});
  await dashboard.open('/signals', { page: second });
  await inbox.button('Accept').click();
  await expect(inbox.toast('Accepted')).toBeVisible();

  await inboxOn(second).button('Reject').click();
  await expect(inboxOn(second).toast('is now accepted')).toBeVisible();
  expect(owner.events()).toEqual(['accepted']);
});

test("editing records the owner's title and text, and typing presses no key", async ({ page, inbox, owner }) => {
  await page.keyboard.press('e');
  await expectAccessible(page);
  await page.getByLabel('Title').clear();
  await page.keyboard.type('Cut a release');
  await page.getByLabel('Drafted text').fill('Run the release script.');
  await page.mouse.click(5, 5);
  await expect(page.getByLabel('Title'), 'a stray click loses no edit').toHaveValue('Cut a release');
  await page.getByLabel('Drafted text').press('Control+Enter');
  await expect(inbox.toast('Accepted')).toBeVisible();
  expect(owner.outcomes()).toMatchObject([
    { event: 'edited', title: 'Cut a release', draft: 'Run the release script.\n' },
  ]);

  await inbox.tab('Decided').click();
  await expect(inbox.title).toHaveText('Cut a release');
  await expect(inbox.detail).toContainText('Run the release script.');
});

test('a rejection may carry a reason, and can be undone later', async ({ page, inbox, owner }) => {
  await page.keyboard.press('Shift+R');
  await expect(page.getByRole('menuitem', { name: 'Already covered' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('3');
  await expect(inbox.toast('Rejected')).toBeVisible();
  expect(owner.outcomes()).toMatchObject([{ event: 'rejected', reason: 'already-covered' }]);

  await inbox.tab('Decided').click();
  await expect(inbox.detail).toContainText('Reason: Already covered');
  await inbox.button('Undo verdict').click();
  await expect(inbox.tab('Open')).toHaveText('Open 3');
});

test('a snoozed proposal waits in its own tab, with no verdict', async ({ page, inbox, owner }) => {
  await inbox.button('Snooze').click();
  await inbox.tab('Snoozed').click();
  await expect(inbox.detail).toContainText('Back on Mar 18');
  await page.keyboard.press('Shift+U');
  await expect(inbox.tab('Open')).toHaveText('Open 3');
  expect(owner.events()).toEqual(['snoozed', 'undone']);
});

test('merging moves the evidence, and undo parts them again', async ({ page, inbox }) => {
  await page.keyboard.press('m');
  await expect(inbox.dialog.getByRole('option')).toHaveCount(2);
  await expectAccessible(page);
  await page.keyboard.type('staging');
  await page.keyboard.press('Enter');
  await expect(inbox.rows.filter({ hasText: STAGING })).toContainText('12 sessions');
  await expect(inbox.rows).toHaveCount(2);

  await inbox.toast('Merged').getByRole('button', { name: 'Undo' }).click();
  await expect(inbox.rows).toContainText(['9 sessions', '5 sessions', '3 sessions']);
});

test('quotes are dropped by key or by pointer, and come back one undo at a time', async ({ page, inbox }) => {
  await page.keyboard.press('d');
  await expect(inbox.dialog.getByRole('option')).toHaveCount(4);
  await page.keyboard.press('Enter');
  await expect(inbox.detail).toContainText('8 sightings');
  await inbox.button('Drop this quote').first().click();
  await expect(inbox.detail).toContainText('7 sightings');

  await page.keyboard.press('u');
  await expect(inbox.detail).toContainText('8 sightings');
  await page.keyboard.press('u');
  await expect(inbox.detail).toContainText('9 sightings');
});

test('several proposals are rejected, and brought back, in one step', async ({ page, inbox, owner }) => {
  await page.keyboard.type('xjjx');
  await expect(inbox.button('Reject 2')).toBeVisible();
  await page.keyboard.press('r');
  await expect(inbox.toast('Rejected')).toContainText('2 proposals');
  await expect(inbox.rows).toContainText([TRANSLATIONS]);
  expect(owner.events()).toEqual(['rejected', 'rejected']);

  await page.keyboard.press('u');
  await expect(inbox.rows).toHaveCount(3);
});

test('on a phone a proposal has its own page, and a verdict leads to the next', async ({ page, inbox }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await inbox.rows.first().click();
  await expect(page).toHaveURL(/\/signals\/routine-/);
  await expect(inbox.quotes).toHaveCount(9);
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await inbox.button('Reject').click();
  await expect(inbox.title).toHaveText(TRANSLATIONS);
  await inbox.button('Undo').click();
  await expect(inbox.title).toHaveText(CHANGELOG);
});
