import fs from 'node:fs';
import { tuneKind } from '@/lib/scores/tune';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { decide } from '@/lib/signals/proposals/verdict';
import { expect, expectAccessible, test } from '../support/browser';
import { nthRequest, Timeline } from '../support/timeline';

/** One accepted proposal of five sessions, and four rejected ones of three. */
async function noisyRoutine(timeline: Timeline) {
  for (let n = 0; n < 5; n++) {
    const { id } = await timeline.propose(nthRequest(n), n === 0 ? 5 : 3);
    decide(timeline.pantry, n === 0 ? { id, verdict: 'accept' } : { id, verdict: 'reject', reason: 'not-worth-it' });
  }
}

test('with no sessions there is nothing to score', async ({ dashboard, page }) => {
  await dashboard.open('/scores');
  await expect(page.getByText('Nothing to score yet')).toBeVisible();
  await expectAccessible(page);
});

test('before the first verdict, the precision chart says what it waits for', async ({ sandbox, dashboard, page }) => {
  await new Timeline(sandbox).propose(nthRequest(0), 3);
  await dashboard.open('/scores?by=harness');
  await expect(page.getByRole('figure', { name: 'Precision' })).toContainText('No verdicts yet');
  await expect(page.getByRole('cell', { name: sandbox.pantry.harnesses[0]?.name, exact: true })).toBeVisible();
});

test('rates come with their counts, as a table too, and export', async ({ sandbox, dashboard, page }) => {
  await noisyRoutine(new Timeline(sandbox));
  await dashboard.open('/scores');
  await expect(page.getByRole('table', { name: 'Scores' }).getByRole('row', { name: /^routine/ })).toContainText(
    /20% 1 of 5.*4% to 62%.*1\.00 17 in 17 sessions/,
  );
  await expect(page.getByText('not applied')).toBeVisible();
  await expectAccessible(page);

  const download = async (name: string) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByLabel(name).click()]);
    return fs.readFileSync(await file.path(), 'utf8');
  };
  const figure = await download('Export the figure as SVG');
  expect(figure).toMatch(/^<svg[\s\S]*>Precision<[\s\S]*>Fire rate</);
  expect(figure).not.toContain('var(--');
  expect(await download('Export the data as CSV')).toContain('routine,2026-03-02,1,0,4,0,5,0.2,0.2,5,17,17,1\n');

  await page.getByRole('button', { name: 'Show Precision as a table' }).click();
  await expect(page.getByRole('table', { name: 'Precision' })).toContainText('20% (1 of 5)');
  await page.getByRole('link', { name: 'By project' }).click();
  await expect(page.getByRole('table', { name: 'Scores' }).getByRole('cell', { name: 'shop' })).toBeVisible();
});

test('the owner applies a recommendation, which is logged and marked', async ({ sandbox, dashboard, page }) => {
  await noisyRoutine(new Timeline(sandbox));
  await dashboard.open('/scores');
  await expect(page.getByText('At 4 sessions: 1 of 1 accepted, and you would have missed none.')).toBeVisible();
  // Two clicks, on the spot where Undo is about to be.
  const button = page.getByRole('button', { name: 'Require 4 sessions' });
  await button.hover({ position: { x: ((await button.boundingBox())?.width ?? 0) - 15, y: 10 } });
  for (const _ of [1, 2]) {
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForTimeout(250);
  }
  await expect(page.getByRole('region', { name: 'Tuning' })).toContainText('needs 4 sessions from Mar 9');
  await expect(page.getByRole('figure', { name: 'Precision' }).getByRole('list', { name: 'Marks' })).toHaveText(
    '1. Mar 9: routine tuned',
  );
  expect(logDueOutcomes(sandbox.pantry).outcomes.at(-1)).toMatchObject({ event: 'tuned', tuning: { threshold: 4 } });

  await page.getByRole('button', { name: 'Undo the tuning of routine' }).click();
  await expect(page.getByRole('button', { name: 'Require 4 sessions' })).toBeVisible();
});

test('marks in neighbouring weeks stay apart on a phone, and name their kinds', async ({
  sandbox,
  dashboard,
  page,
}) => {
  const timeline = new Timeline(sandbox);
  await timeline.propose(nthRequest(0));
  for (const [week, kind] of ['routine', 'loop', 'routine', 'loop'].entries()) {
    timeline.goTo(week * 7);
    tuneKind(sandbox.pantry, kind, { threshold: 4 + week, strict: false });
  }
  await page.setViewportSize({ width: 390, height: 800 });
  await dashboard.open('/scores?weeks=52');
  const chart = page.getByRole('figure', { name: 'Fire rate' });
  await expect(chart.getByRole('list', { name: 'Marks' }).getByRole('listitem')).toContainText([
    'Mar 9: routine tuned',
    'loop tuned',
    'Mar 23: routine tuned',
    'Mar 30: loop tuned',
  ]);
  const labels = chart.locator('.recharts-label');
  await expect(labels).not.toHaveCount(0);
  const overprinted = () =>
    labels.evaluateAll((all) => {
      const boxes = all.map((label) => label.getBoundingClientRect());
      const meet = (a: DOMRect, b: DOMRect) =>
        a !== b && a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < a.height * 0.75;
      return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
    });
  await expect.poll(overprinted).toBe(0);
});
