import { expect, expectAccessible, test } from '../support/browser';
import { failed, LessonProject, passed, said } from '../support/lessons';

test('lessons are read, confirmed, overruled and cleaned up on their page', async ({ sandbox, dashboard, page }) => {
  const project = new LessonProject(sandbox).connect();
  project.lesson('K-0001', 'Run `npm run migrate` <img src=x> first.', { triggers: { errors: ['no such table'] } });
  project.lesson('K-0002', 'The cache may be stale.', { status: 'guess' });
  project.lesson('K-0003', 'Old API.', { scope: 'lib:zod@3' });
  project.write('.ai/knowledge/K-0004.md', 'No keys.');
  const error = failed('npm test', 'Error: no such table: users');
  await project.session('one', [said('Add avatars'), error, passed('npm test'), failed('make', 'no rule')]);

  await dashboard.open('/lessons');
  const ladder = page.getByRole('list', { name: 'The ladder' }).getByRole('listitem');
  await expect(ladder).toContainText(['Guess1', 'Confirmed note1', 'With a trigger1', 'Automated check0']);
  await expect(page.getByText('K-0004.md has no front matter')).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Repeat errors by week' })).toContainText('50% (1 of 2 errors)');

  const lesson = page.getByRole('group', { name: 'K-0001' });
  const precision = page.getByRole('table', { name: 'Trigger precision' });
  await expect(lesson).toContainText('<img src=x>');
  await expect(precision).toContainText('100%1 of 1');
  await lesson.locator('summary').press('Enter');
  await expectAccessible(page);
  await lesson.getByRole('combobox', { name: 'Outcome in session one' }).selectOption('Did not help');
  await expect(precision).toContainText('0%0 of 1');

  await page.getByRole('group', { name: 'K-0002' }).locator('summary').click();
  await page.getByRole('button', { name: 'Confirm K-0002' }).click();
  await expect(ladder.first()).toContainText('Guess0');
  expect(project.read('.ai/knowledge/K-0002.md')).toContain('status: confirmed');

  await page.getByRole('checkbox', { name: /newer counts/ }).press('Space');
  await page.getByRole('button', { name: 'Carry out 1 item' }).click();
  await expect(page.getByRole('group', { name: 'K-0003' })).toBeHidden();
  expect(project.has('.ai/archive/K-0003.md')).toBe(true);
  expect(project.read('.ai/knowledge/K-0001.md')).not.toContain('fired');

  await page.getByRole('searchbox', { name: 'Search lessons' }).fill('cache');
  await expect(lesson).toBeHidden();
});

test('with no lessons, the page says how to get one', async ({ dashboard, page }) => {
  await dashboard.open('/lessons');
  await expect(page.getByRole('heading', { name: 'No lessons yet' })).toBeVisible();
  await expectAccessible(page);
});

test("a project's first lesson is added, edited, removed and restored", async ({ sandbox, dashboard, page }) => {
  const project = new LessonProject(sandbox).connect();
  await dashboard.open('/lessons');
  const dialog = page.getByRole('dialog');
  const text = dialog.getByLabel('What to tell the agent');
  await page.getByRole('button', { name: 'Add a lesson' }).click();
  await text.fill('Migrate first.');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Add a lesson' }).click();
  await dialog.getByLabel('Files read or edited').fill('/elsewhere/a.ts');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('outside the project');
  await expect(text).toHaveValue('Migrate first.');
  await expectAccessible(page);
  await dialog.getByLabel('Files read or edited').fill('db/**');
  await dialog.getByRole('button', { name: 'Save' }).click();

  const lesson = page.getByRole('group', { name: 'K-0001' });
  await lesson.locator('summary').click();
  await page.getByRole('button', { name: 'Edit K-0001' }).click();
  await text.fill('Migrate, then seed.');
  await dialog.getByLabel('Errors in output').fill('no such table\n\nno such column');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(lesson).toContainText('Migrate, then seed.');
  expect(project.list().lessons[0]?.triggers.map(({ match }) => match)).toEqual([
    'no such table',
    'no such column',
    'db/**',
  ]);

  await page.getByRole('button', { name: 'Remove K-0001' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('button', { name: 'Restore K-0001' })).toBeHidden();
  await lesson.locator('summary').click();
  await page.getByRole('button', { name: 'Remove K-0001' }).click();
  await expect(lesson).toBeHidden();
  expect(await project.fire('error', 'no such column')).toBeNull();
  await page.getByRole('button', { name: 'Restore K-0001' }).press('Enter');
  await expect(lesson).toBeVisible();
  expect(await project.fire('error', 'no such column')).toContain('then seed');
});

test('dropping a trigger or removing its lesson leaves the past repeat-error rate alone', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const project = new LessonProject(sandbox).connect();
  project.lesson('K-0001', 'Migrate first.', { triggers: { errors: ['no such table'] }, fired: 4, helped: 0 });
  project.lesson('K-0002', 'Start the database.', { triggers: { errors: ['refused'] } });
  await project.session('one', [said('Go'), failed('npm test', 'no such table'), failed('npm start', 'refused')]);
  await dashboard.open('/lessons');
  const chart = page.getByRole('figure', { name: 'Repeat errors by week' });
  await expect(chart).toContainText('100% (2 of 2 errors)');
  await page.getByRole('button', { name: /^Carry out/ }).click();
  await expect(page.getByRole('group', { name: 'K-0001' })).toContainText('Confirmed note');
  await page.getByRole('group', { name: 'K-0002' }).locator('summary').click();
  await page.getByRole('button', { name: 'Remove K-0002' }).click();
  await expect(page.getByRole('button', { name: 'Restore K-0002' })).toBeVisible();
  await expect(chart).toContainText('100% (2 of 2 errors)');
});
