import { beforeEach, expect, test } from 'vitest';
import { Workplace } from '../support/workplace';

let place: Workplace;
beforeEach(() => {
  place = new Workplace().optIn();
});

const task = (...args: string[]) => place.run('task', ...args, '--session', 'one');
const goals = () =>
  JSON.parse(place.run('task', 'list', '--json').stdout).map(
    (one: { contract: { goal: string } }) => one.contract.goal,
  );
const approve = (approvedPlan: string) => place.play({ type: 'prompt', text: 'Go', approvedPlan });

test('a small ask takes one call, and its finished goal covers follow-ups but no new request', async () => {
  expect((await place.say('Refuse expired vouchers')).context).toContain('record a one-line goal and go on');
  task('start', '--goal', 'Expired vouchers are refused', '--check', 'true');
  expect(await place.say('Also give the footer a dark mode')).toEqual({});
  task('verify');
  for (const text of ['Thanks, commit and push', 'Reword the voucher message', 'No, it should be red']) {
    expect([await place.say(text), await place.refusal()], text).toEqual([{}, undefined]);
  }

  expect((await place.say('Now add a sitemap')).context).toContain('does not cover this request');
  expect(await place.refusal()).toContain('this request has no definition of done');
  expect(await place.refusal('a.js', { session: 'child', parent: 'one' })).toBeDefined();
  task('start', '--goal', 'There is a sitemap');
  expect(await place.refusal()).toBeUndefined();
  expect(goals()).toEqual(['There is a sitemap', 'Expired vouchers are refused']);
});

test('a goal with no checks is finished by a commit, and until then a new request gets a reminder', async () => {
  place.sandbox.setNow('2026-03-02T09:00:00Z');
  task('start', '--goal', 'The footer has no typo');
  place.sandbox.setNow('2026-03-02T09:05:00Z');
  expect((await place.say('Add a sitemap')).context).toContain('--new');
  expect(await place.refusal()).toBeUndefined();
  await place.play({
    type: 'after-tool',
    action: { type: 'shell', command: 'git commit -am x' },
    output: '',
    failed: false,
  });
  await place.say('Add a sitemap');
  expect(await place.refusal()).toBeDefined();
  task('start', '--goal', 'There is a sitemap');
  expect(await place.refusal()).toBeUndefined();
  expect(goals()).toHaveLength(2);
});

test('an approved plan is finished like any goal, and the next plan is the next task', async () => {
  await approve('# Refuse expired vouchers');
  task('verify');
  await place.say('Add a sitemap');
  expect(await place.refusal()).toBeDefined();
  await approve('## Context\nSearch engines need a sitemap');
  expect(await place.refusal()).toBeUndefined();
  expect(goals()).toEqual(['Search engines need a sitemap', 'Refuse expired vouchers']);
});

test('an approved plan does not replace a task whose check has failed', async () => {
  task('start', '--goal', 'It works', '--check', 'false');
  task('verify');
  await approve('# Try another way');
  expect(goals()).toEqual(['It works']);
});

test("a goal that was set aside untouched is not credited with the next task's changes", () => {
  task('start', '--goal', 'The footer has no typo');
  task('start', '--goal', 'There is a sitemap', '--new');
  place.write('sitemap.xml', '<urlset/>');
  expect(place.run('task', 'log').stdout).toMatch(/NOT VERIFIED .* The footer has no typo/);
});
