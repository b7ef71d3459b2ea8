import { registerProject } from '@/lib/core/record/record';
import { logRun } from '@/lib/tidy/history';
import { expect, expectAccessible, test } from '../support/browser';
import { Repository } from '../support/repository';

test('a project is tidied from the page, and a branch is restored from the history', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const repo = new Repository(sandbox);
  repo.commit({ '.pantry-signals.json': '{ "tidy": { "regenerate": ["echo graph > .env"] } }' });
  const [done, spared] = [repo.worktree('done'), repo.worktree('spared')];
  repo.merged('raced');
  repo.branch('open', { 'open.txt': 'open' });
  repo.publish().git('push', '--quiet', 'origin', 'done');
  repo.write({ '.next/build': 'x'.repeat(2_000_000), 'draft.txt': 'work' });
  registerProject(sandbox.pantry, repo.cwd);

  await dashboard.open('/tidy');
  await expect(page.getByText('2 MB can be reclaimed in 1 project.')).toBeVisible();
  const run = page.getByRole('region', { name: 'Tidying app' });
  await page.getByRole('button', { name: 'Tidy app' }).click();
  await expect(run.getByRole('alert')).toContainText('draft.txt');

  repo.write({ 'draft.txt': null });
  await page.getByRole('button', { name: 'Tidy app' }).click();
  await expect(run.getByRole('checkbox', { name: 'origin/done' })).not.toBeChecked();
  await expect(run.getByText('Not merged: 1 commit')).toBeVisible();
  await expectAccessible(page);
  await run.getByRole('checkbox', { name: spared }).press('Space');
  await expect(run.getByRole('checkbox', { name: /^spared/ })).not.toBeChecked();
  expect(repo.has('.env')).toBe(false);
  await run.getByRole('checkbox', { name: 'echo graph' }).check();

  repo.branch('raced', { 'late.txt': 'late' });
  await run.getByRole('button', { name: 'Delete 4 items (2 MB), run 1 command' }).press('Enter');
  await expect(run.getByText('Deleted 3 items and freed 2 MB. 1 item was refused.')).toBeVisible();
  expect([done, spared, '.next', '.env'].map((file) => repo.has(file))).toEqual([false, true, false, true]);
  expect(repo.branches(repo.remote)).toEqual(['done', 'main']);

  await page.getByRole('button', { name: 'Restore done' }).click();
  await expect(page.getByText('Restored', { exact: true })).toBeVisible();
  expect(repo.branches()).toEqual(['done', 'main', 'open', 'raced', 'spared']);
  await expectAccessible(page);
});

test('ticks outlive Back, a failed step is no success, and stopped runs leave Restore in view', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const repo = new Repository(sandbox);
  repo.commit({ '.pantry-signals.json': '{ "tidy": { "steps": [{ "name": "Fail", "commands": ["exit 3"] }] } }' });
  for (const name of ['done', 'spared']) repo.merged(name);
  registerProject(sandbox.pantry, repo.cwd);
  await dashboard.open('/tidy');
  const run = page.getByRole('region', { name: 'Tidying app' });
  const spared = run.getByRole('checkbox', { name: /^spared/ });
  await page.getByRole('button', { name: 'Tidy app' }).click();
  await spared.uncheck();
  await page.getByRole('link', { name: 'Lessons' }).first().click();
  await expect(page.getByRole('heading', { name: 'No lessons yet' })).toBeVisible();
  await page.goBack();
  await expect(spared).not.toBeChecked();
  await dashboard.open('/tidy');
  await expect(spared).not.toBeChecked();

  await run.getByRole('checkbox', { name: 'exit 3' }).check();
  await run.getByRole('button', { name: 'Delete 1 item, run 1 command' }).click();
  await expect(run.getByRole('alert')).toContainText('1 step failed: exit 3. Deleted 1 item');
  await expect(run.getByRole('list', { name: 'Steps' })).toContainText('DeleteFailed');

  for (let n = 0; n < 40; n++) logRun(sandbox.pantry, { run: `stopped-${n}`, project: repo.cwd, stopped: 'Dirty.' });
  await dashboard.open('/tidy');
  await page.getByRole('button', { name: 'Restore done' }).click();
  await expect.poll(() => repo.branches()).toEqual(['done', 'main', 'spared']);
});
