import fs from 'node:fs';
import { handOff } from '@/lib/tasks/handoff/handoff';
import { expect, expectAccessible, hydrated, test } from '../support/browser';
import { Workbench } from '../support/tasks';

test('tasks show their evidence and figures, and the owner reopens one and accepts a changed check', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const repo = new Workbench(sandbox);
  sandbox.setNow('2026-03-03T09:00:00Z');
  await repo.start({ session: 'done', goal: 'Render <img src=x> as text', type: 'docs', checks: ['echo all good'] });
  await repo.verify('done');
  await repo.start({ session: 'stuck', goal: 'Fix the import', type: 'fix' });
  for (const hypothesis of [undefined, 'The path is wrong', 'The cache is old']) await repo.verify('stuck', hypothesis);
  await repo.start({ session: 'weak', goal: 'Fix the export', type: 'fix' });
  await repo.verify('weak');
  await repo.start({ session: 'weak', goal: 'Fix the export', type: 'fix', checks: ['true'] });
  await repo.verify('weak');
  await repo.start({ session: 'left', goal: 'Tidy the logs', checks: ['touch ran'] });
  await handOff(repo.open('left'), { next: 'Start with the worker' });
  for (const id of ['done', 'stuck', 'weak']) await repo.transcript(id, '2026-03-03T08:50:00Z', [], 'small-model');
  sandbox.setNow('2026-03-04T09:00:00Z');

  await dashboard.open('/tasks');
  const rows = page.getByRole('list', { name: 'Tasks' }).locator('> li');
  const row = (goal: string) => rows.filter({ has: page.getByRole('heading', { name: goal }) });
  await expect(rows.first()).toContainText('Waiting for you (verification)');
  await expect(rows.first()).toContainText('The cache is old: cat ok exited with 1');
  await expect(rows.first()).toContainText('missed at close');

  const done = row('Render <img src=x> as text');
  await done.getByText('Evidence: 1 of 1 check observed').press('Enter');
  await expect(done.getByText('[exit code 0]')).toBeVisible();
  await expect(page.getByRole('row', { name: /^fix/ })).toContainText(/small-model0 of 2.*Try a stronger model/);
  await expect(page.getByText('Minutes are estimated')).toBeVisible();
  await page.getByRole('button', { name: 'Show Met and missed as a table' }).click();
  const week = page.getByRole('table', { name: 'Met and missed' }).getByRole('row').last();
  await expect(week.getByRole('cell')).toHaveText(['Mar 2', '1', '1', '1']);
  await expectAccessible(page);

  await row('Tidy the logs').getByRole('button', { name: 'Copy resume prompt' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('task resume --from left');

  await row('Fix the export').getByRole('button', { name: 'Accept the change' }).click();
  await expect(row('Fix the export').getByText('complete', { exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Blocked 1' }).click();
  await expect(rows).toHaveCount(1);
  await page.getByRole('button', { name: 'Reopen' }).click();
  await expect(page.getByText('No task is in this state.')).toBeVisible();
  expect(repo.report('stuck').state).toBe('diagnosing');

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export log').click()]);
  expect(fs.readFileSync(await download.path(), 'utf8')).toContain('| COMPLETE | docs | small-model | 1 session |');
  expect(repo.has('ran')).toBe(false);
});

test('with no task the page says how to begin, and a plan that cannot be read is named', async ({
  sandbox,
  dashboard,
  page,
}) => {
  await dashboard.open('/tasks');
  await expect(page.getByRole('heading', { name: 'No task yet' })).toBeVisible();
  await expectAccessible(page);

  const repo = new Workbench(sandbox);
  await repo.start();
  repo.editPlan((text) => text.replace('v: 1', 'v: 99'));
  await page.reload();
  await hydrated(page);
  await expect(page.getByRole('main').getByText('newer Pantry Signals')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'No task yet' })).toBeHidden();
});

test('an open page follows a task and its files, and idle tasks do not look active', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const repo = new Workbench(sandbox);
  sandbox.setNow('2026-03-03T09:00:00Z');
  await repo.start({ goal: 'Rename the cart' });
  await repo.start({ goal: 'Tidy the logs', isNew: true });
  sandbox.setNow('2026-03-09T09:00:00Z');
  await dashboard.open('/tasks');
  const row = (goal: string) => page.getByRole('list', { name: 'Tasks' }).locator('> li').filter({ hasText: goal });
  await expect(row('Rename the cart').getByText('set aside', { exact: true })).toBeVisible();
  await expect(row('Tidy the logs').getByText('stale', { exact: true })).toBeVisible();

  await repo.start({ session: 'B', goal: 'Fix the import', checks: ['true'] });
  await repo.verify('B');
  await expect(row('Fix the import').getByText('complete', { exact: true })).toBeVisible();
  fs.writeFileSync(`${repo.cwd}/later.txt`, 'an edit');
  await expect(row('Fix the import')).toContainText('the receipt is stale');
  await expectAccessible(page);
});
