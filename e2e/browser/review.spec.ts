import fs from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import type { Change } from '@/lib/signals/proposals/change';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import { expect, expectAccessible } from '../support/browser';
import { CHANGELOG, STAGING, TRANSLATIONS } from '../support/habits';
import { test } from '../support/inbox';
import { failed, passed } from '../support/lessons';
import type { Sandbox } from '../support/sandbox';
import { Timeline } from '../support/timeline';

const idOf = (sandbox: Sandbox, wanted: string) =>
  sandbox.json<{ id: string; title: string }[]>(['proposals', '--all']).find(({ title }) => title === wanted)?.id ?? '';

/** The page's next action finds no server. */
const failNextAction = (page: Page) =>
  page.evaluate(() => {
    const real = window.fetch;
    window.fetch = (input, options) => {
      if (options?.method !== 'POST') return real(input, options);
      window.fetch = real;
      return Promise.reject(new TypeError('Failed to fetch'));
    };
  });

test('the inbox leads with cost, and its main button finishes the job', async ({ sandbox, dashboard, page, inbox }) => {
  const timeline = new Timeline(sandbox);
  const steps = [passed('npm run i18n:extract'), passed('npm run i18n:compile')];
  await timeline.repeat(4, [TRANSLATIONS, ...steps]);
  await timeline.session([TRANSLATIONS, failed('npm run i18n', 'Missing script: i18n'), ...steps]);
  await timeline.repeat(3, [STAGING]);
  await dashboard.open('/signals');
  await expect(page.getByRole('region', { name: 'Costing you most' }).getByRole('link')).toContainText([
    'typed in 5 sessions',
    'typed in 3 sessions',
  ]);
  await expect(inbox.detail).toContainText('1 failed command');
  await inbox.button('Context').first().click();
  await expect(page.getByRole('list', { name: 'What the agent did' }).getByRole('listitem')).toContainText([
    /Failed.*Missing script/,
    'npm run i18n:extract',
    'npm run i18n:compile',
  ]);
  await expectAccessible(page);

  const main = page.getByRole('toolbar').getByRole('button').first();
  await page.setViewportSize({ width: 1280, height: 400 });
  await main.click();
  await expect(inbox.button('Write 1 file')).toBeFocused();
  const lastLine = inbox.dialog.locator('pre span').last();
  await expect(lastLine).not.toBeInViewport();
  await page.keyboard.press('End');
  await expect(lastLine).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(inbox.toast('Accepted and applied')).toBeVisible();
  await expect(main).toHaveAccessibleName('Have my agent write it');
  for (const width of [1280, 1360, 1440]) {
    await page.setViewportSize({ width, height: 800 });
    const [first, last] = [await main.boundingBox(), await inbox.button('Make me a prompt').boundingBox()];
    expect(last?.y, `one row at ${width}`).toBe(first?.y);
  }

  const skill = path.join(timeline.project, sandbox.git(timeline.project, 'ls-files', '--others'));
  fs.rmSync(path.dirname(skill), { recursive: true });
  await dashboard.open('/signals?tab=decided');
  await inbox.button('Apply again').click();
  await inbox.button('Write 1 file').click();
  await expect(inbox.toast('Applied')).toBeVisible();
  expect(fs.readFileSync(skill, 'utf8')).toContain('npm run i18n:extract');
});

test('a long draft is in sight, and an odd wording is not hidden by repeats', async ({ sandbox, dashboard, inbox }) => {
  const timeline = new Timeline(sandbox);
  const steps = ['extract', 'sort', 'merge', 'check', 'compile'].map((step) => passed(`npm run i18n:${step}`));
  await timeline.session([`Please ${TRANSLATIONS.toLowerCase()} again`, ...steps]);
  await timeline.repeat(5, [TRANSLATIONS, ...steps]);
  await dashboard.open('/signals');
  await expect(inbox.detail.getByText('npm run i18n:compile')).toBeInViewport({ ratio: 1 });
  await expect(inbox.quotes).toContainText([TRANSLATIONS, TRANSLATIONS, TRANSLATIONS, 'again']);
});

test("the inbox leads with what last week's changes saved", async ({ sandbox, dashboard, page }) => {
  const timeline = new Timeline(sandbox);
  await timeline.repeat(4, ['go on', passed('npm install zod'), "don't use npm, use pnpm", passed('pnpm add zod')]);
  const [{ id }] = await timeline.harvest();
  applyProposal(sandbox.pantry, previewApply(sandbox.pantry, id));
  timeline.goTo(1);
  await timeline.repeat(5, ['go on', passed('pnpm add yaml')]);
  await dashboard.open('/signals');
  await expect(page.getByText('In the last 7 days, 1 change saved 5 turns.')).toBeInViewport();
});

test('an edit is in view as a diff, and a change with nothing to write points to its button', async ({
  sandbox,
  dashboard,
  page,
  inbox,
}) => {
  const timeline = new Timeline(sandbox);
  await timeline.repeat(6, [CHANGELOG]);
  await timeline.propose(STAGING);
  for (const plan of logDueOutcomes(sandbox.pantry).plans) {
    const change: Change =
      plan.title === CHANGELOG
        ? { type: 'edit', path: 'AGENTS.md', before: 'Use npm.', after: 'Use pnpm.' }
        : { type: 'hook', text: 'It fails.' };
    savePlan(sandbox.pantry, { ...plan, change, thin: false, editedByHand: ['change'] });
  }
  await dashboard.open('/signals');
  await expect(inbox.detail.getByText('+Use pnpm.', { exact: true })).toBeInViewport();
  await expect(inbox.detail).not.toContainText('```');
  await page.keyboard.press('j');
  await expect(inbox.detail).toContainText('has to be found. “Make me a prompt” hands that to your agent.');
});

test('typed edits outlast Esc, a failed save and a verdict from the terminal', async ({
  owner,
  sandbox,
  dashboard,
  page,
  inbox,
}) => {
  await owner.hasThreeHabits();
  await dashboard.open('/signals');
  const text = page.getByLabel('Drafted text');
  await page.keyboard.press('e');
  await text.fill('Run the release script.');
  await page.keyboard.press('Escape');
  await expect(inbox.dialog).toBeHidden();
  await page.keyboard.press('e');
  await expect(text).toHaveValue('Run the release script.');

  await failNextAction(page);
  await text.press('Control+Enter');
  await expect(inbox.dialog).toContainText('did not answer');
  sandbox.run(['verdict', idOf(sandbox, CHANGELOG), 'reject']);
  await expect(page.locator('[aria-label=Proposals] a')).toHaveCount(2);
  await text.press('Control+Enter');
  await expect(inbox.dialog).toContainText('is now rejected');
  await inbox.button('Accept all the same').click();
  await expect(inbox.dialog).toBeHidden();
  expect(owner.outcomes()).toMatchObject([
    { event: 'rejected' },
    { event: 'edited', draft: 'Run the release script.\n' },
  ]);
});

test('a failed verdict or undo keeps its place, and a stale dialog writes nothing', async ({
  owner,
  sandbox,
  dashboard,
  page,
  inbox,
}) => {
  await owner.hasThreeHabits();
  await dashboard.open('/signals');
  await failNextAction(page);
  await page.keyboard.press('r');
  await expect(inbox.toast('did not answer')).toBeVisible();
  await expect(inbox.title).toHaveText(CHANGELOG);
  await page.keyboard.type('rr');
  await expect(inbox.toast('Rejected')).toContainText(TRANSLATIONS);

  await failNextAction(page);
  await page.keyboard.press('u');
  await expect(inbox.toast('did not answer')).toBeVisible();
  await page.keyboard.press('u');
  await expect(inbox.title).toHaveText(TRANSLATIONS);

  await page.keyboard.press('Shift+A');
  await expect(inbox.button('Write 1 file')).toBeFocused();
  sandbox.run(['verdict', idOf(sandbox, TRANSLATIONS), 'reject']);
  await page.keyboard.press('Enter');
  await expect(inbox.toast('is now rejected')).toBeVisible();
  expect(sandbox.git(owner.shop, 'status', '--porcelain')).toBe('');
  expect(owner.events()).toEqual(['rejected', 'rejected', 'undone', 'rejected']);
});

test('a merge across projects or into a rejection asks first, and is undone after a reload', async ({
  owner,
  sandbox,
  dashboard,
  page,
  inbox,
}) => {
  await owner.asks(CHANGELOG, 3);
  await owner.asks(STAGING, 3, { project: sandbox.makeRepository('blog') });
  sandbox.run(['harvest']);
  sandbox.run(['verdict', idOf(sandbox, STAGING), 'reject']);
  await dashboard.open('/signals');
  await page.keyboard.press('m');
  await expect(inbox.dialog.getByRole('option')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(inbox.dialog).toContainText(/already rejected.*all your projects/);
  await expect(inbox.button('Merge all the same')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(inbox.toast('Merged')).toBeVisible();

  await dashboard.open('/signals?tab=decided');
  await inbox.button('Undo merge').click();
  await expect(inbox.tab('Open')).toHaveText('Open 1');
  expect(owner.events()).toEqual(['rejected', 'merged', 'undone']);
});

test("in a narrow window the keys decide on the list, and a proposal's page keeps the filters", async ({
  owner,
  sandbox,
  dashboard,
  page,
  inbox,
}) => {
  await owner.hasThreeHabits();
  await owner.asks('Reindex the invoice', 4, { project: sandbox.makeRepository('blog') });
  await page.setViewportSize({ width: 800, height: 800 });
  await dashboard.open(`/signals?${new URLSearchParams({ project: owner.shop })}`);
  await expectAccessible(page);
  await page.keyboard.press('a');
  await expect(inbox.toast('Accepted')).toContainText(CHANGELOG);
  await page.keyboard.press('o');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(TRANSLATIONS);
  await page.keyboard.press('r');
  await expect(inbox.title).toHaveText(STAGING);
  await page.keyboard.press('Escape');
  await expect(inbox.rows).toHaveText([new RegExp(STAGING)]);
});
