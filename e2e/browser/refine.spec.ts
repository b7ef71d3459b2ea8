import type { Page } from '@playwright/test';
import { expect, expectAccessible, hydrated } from '../support/browser';
import { test } from '../support/inbox';
import type { Sandbox } from '../support/sandbox';
import { hideRealHarnesses, standIn } from '../support/stand-in';

const HABIT = 'Regenerate the translation catalogues for the storefront';
const WRITTEN = 'Regenerate the catalogues';
const UNSEEN = 'make catalogues LANGS=all';
const FIND = 'find the habits';
const WRITE = 'write the changes';
const SKILL = JSON.stringify({
  drafts: [{ id: 'w1', title: WRITTEN, change: { type: 'skill', name: 'catalogues', steps: [{ run: UNSEEN }] } }],
});

const countOf = (page: Page, label: string) => page.getByRole('dialog').locator(`dt:text-is("${label}") + dd`);

function firstHarness(sandbox: Sandbox) {
  const harness = sandbox.pantry.harnesses.find(({ headless }) => headless);
  if (!harness) throw new Error('No harness can be started.');
  return harness;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('refine sends what it showed after one yes, outlasts a reload, stops, names a failure and goes on', async ({
  dashboard,
  page,
  sandbox,
  inbox,
  owner,
}) => {
  await owner.asks(HABIT, 3);
  const { id, name } = firstHarness(sandbox);
  const model = standIn(sandbox, id, [
    { when: FIND, reply: '{"patterns": [], "false": [{"id": "g99"}]}' },
    { when: WRITE, plays: 'stopped' },
    { when: WRITE, plays: 'not-logged-in' },
    { when: WRITE, reply: SKILL },
  ]);
  const send = inbox.button(`Send to ${name}`);
  await dashboard.open('/signals');
  await expect(inbox.button(`Refine with ${name}`)).toBeVisible();

  await page.keyboard.press('f');
  await expect(inbox.dialog).toContainText(/Read 3 sessions.*Projectsshop.*Typed in\w.*About [\d,]+ tokens/);
  await page.getByLabel('Model').fill('small');
  await inbox.button('Show the exact text').click();
  const shown = await page.getByRole('group', { name: 'Exact text' }).textContent();
  await expectAccessible(page);
  expect(model.calls()).toEqual([]);

  await send.click();
  await expect(inbox.dialog).toContainText('Writing 1 proposal…');
  await expect(inbox.dialog).toContainText('Dropped 1: an id that the packet does not have');
  await expect.poll(() => model.calls().length).toBe(2);
  const [first, hanging] = model.calls();
  expect(first).toMatchObject({ prompt: shown, args: expect.arrayContaining([expect.stringContaining('small')]) });

  await page.reload();
  await hydrated(page);
  const strip = page.getByRole('region', { name: 'Refine' });
  await expect(strip).toContainText('Writing 1 proposal…');
  expect(isAlive(hanging.pid)).toBe(true);
  await inbox.button('Stop').click();
  await expect(strip).toContainText('Refine was stopped');
  expect(isAlive(hanging.pid)).toBe(false);

  await inbox.button('Summary').click();
  await expect(inbox.dialog).toContainText(/\(small\) has used [\d,]+ tokens in 1 packet/);
  await inbox.button('Go on').click();
  await expect(inbox.dialog).toContainText('Write 1 proposal');
  await expect(page.getByLabel('Model')).toHaveValue('small');
  await send.click();
  await expect(inbox.dialog.getByRole('alert')).toContainText(`${name} is not logged in.`);
  await expectAccessible(page);
  await inbox.button('Done').click();
  await expect(strip).toHaveCount(0);

  await inbox.detail.getByRole('toolbar').getByRole('button', { name: 'Have my agent write it' }).click();
  await send.click();
  await expect(inbox.dialog).toContainText('Refine has finished');
  await expect(countOf(page, 'Rewritten')).toHaveText('1');
  await page.keyboard.press('Escape');
  await expect(inbox.rows).toHaveText([new RegExp(`${WRITTEN}.*Refined`)]);

  await inbox.button('Accept and apply').click();
  await expect(inbox.dialog.getByText(/^Unverified/)).toContainText(UNSEEN);
  await inbox.dialog.getByRole('button', { name: /^Write \d/ }).click();
  await expect(inbox.tab('Decided')).toContainText('1');
  await expect.poll(() => sandbox.json(['proposals', '--all'])).toMatchObject([{ status: 'accepted' }]);
  await dashboard.open('/scores?by=detector');
  await expect(page.getByRole('main')).toContainText(/In 2 packets.*Its drafts that you kept1 of 1/);
  await expect(page.getByRole('row', { name: /routine refine/ })).toContainText('1 of 1');
});

test('a run ends with the server', async ({ dashboard, sandbox, inbox, owner, page }) => {
  await owner.asks(HABIT, 3);
  const { id, name } = firstHarness(sandbox);
  const model = standIn(sandbox, id, [{ plays: 'stopped' }]);
  await dashboard.open('/signals');
  await inbox.button(`Refine with ${name}`).click();
  await inbox.button(`Send to ${name}`).click();
  await expect.poll(() => model.calls().length).toBe(1);
  await page.close();
  await dashboard.server().stop();
  await expect.poll(() => isAlive(model.calls()[0].pid)).toBe(false);
});

test('with no harness, packets and answers go by copy and paste, and what is set aside comes back', async ({
  dashboard,
  page,
  sandbox,
  inbox,
  owner,
}) => {
  hideRealHarnesses(sandbox);
  await owner.asks(HABIT, 3);
  const answer = async (reply: string) => {
    await page.getByLabel("The model's whole reply").fill(reply);
    await inbox.button('Check the answer').click();
  };
  await page.setViewportSize({ width: 390, height: 800 });
  await dashboard.open('/signals');
  await inbox.button('Refine with any model').click();
  await inbox.button('Copy packet').click();
  await expect.poll(inbox.clipboard).toBe(sandbox.json<{ prompt: string }>(['refine', '--packet']).prompt);

  await answer('Gladly!');
  await expect(inbox.dialog.getByRole('alert')).toContainText('holds no JSON object');
  await expectAccessible(page);
  await answer('Here:\n```json\n{"patterns": []}\n```');
  await expect(inbox.dialog).toContainText('This packet asks for drafts');
  await answer('{"drafts": [{"id": "w1", "nothing": "One <b>line</b> does it."}]}');
  await expect(countOf(page, 'Set aside')).toHaveText('1');
  await expect(inbox.dialog).toContainText('Nothing is left to read or write');
  await page.keyboard.press('Escape');
  await expect(inbox.rows).toHaveCount(0);

  const [{ id }] = sandbox.json<{ id: string }[]>(['refine', '--set-aside']);
  await dashboard.open('/outcomes?event=set-aside');
  await expect(page.locator('tbody tr')).toContainText(['By refine, and no verdict of yours: Not worth it']);
  await dashboard.open(`/signals/${id}`);
  await expect(page.getByRole('main')).toContainText('Your agent set this aside');
  await dashboard.open('/signals');
  await inbox.button('1 set aside').click();
  await expect(inbox.dialog).toContainText('One <b>line</b> does it.');
  await inbox.button('Bring back').click();
  await expect(inbox.button('Back in the inbox')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(inbox.rows).toContainText([HABIT]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('the demo refines without starting a model, and says so', async ({ dashboard, page, sandbox, inbox }) => {
  const model = standIn(sandbox, firstHarness(sandbox).id, [{}]);
  await dashboard.open('/signals', { args: ['--demo'] });
  await inbox.button('Refine with made-up answers').click();
  await expect(inbox.dialog).toContainText('no model is started');
  await inbox.button('Play the made-up answers').click();
  await expect(inbox.dialog).toContainText(/Refine has finished.*the answers are made up/, { timeout: 120_000 });
  await expect(countOf(page, 'Found')).toHaveText('1');
  await inbox.button('Done').click();
  await expect(inbox.rows.filter({ hasText: 'Refined' }).first()).toBeVisible();
  expect(model.calls()).toEqual([]);
});
