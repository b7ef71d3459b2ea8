import { expect, test } from 'vitest';
import { nthRequest, Timeline } from '@/e2e/support/timeline';
import { markShown } from '@/lib/signals/proposals/triage';
import { statusLine } from './line';

test('the count is unknown, never zero, until it can be read', async () => {
  const timeline = new Timeline();
  expect(statusLine(timeline.pantry)).toBe('Signals: unknown → pantry-signals serve');
  await timeline.harvest();
  expect(statusLine(timeline.pantry)).toBe('Signals: 0 open, 0 logged this week → pantry-signals serve');
  timeline.sandbox.write('.pantry-signals/status.json', '{"open":');
  expect(statusLine(timeline.pantry)).toContain('unknown');
});

test("it gives a running dashboard's address, and the week's count ages without a harvest", async () => {
  const timeline = new Timeline();
  markShown(timeline.pantry, [await timeline.propose(nthRequest(0))]);
  timeline.sandbox.write('.pantry-signals/server.json', JSON.stringify({ pid: process.pid, port: 5151 }));
  expect(statusLine(timeline.pantry)).toBe('Signals: 1 open, 3 logged this week → http://127.0.0.1:5151/signals');
  timeline.goTo(8);
  expect(statusLine(timeline.pantry)).toContain('1 open, 0 logged');
});

test('a headline is pushed once a day at most, and only when there is news', async () => {
  const timeline = new Timeline();
  const headline = () => statusLine(timeline.pantry).split(' · ')[1];
  await timeline.propose(nthRequest(0));
  expect([headline(), headline()]).toEqual([`New: ${nthRequest(0)}`, undefined]);
  await timeline.propose(nthRequest(1), 4);
  expect(headline()).toBeUndefined();
  timeline.goTo(1);
  expect(headline()).toBe(`New: ${nthRequest(1)}, and 1 other`);
  timeline.goTo(2);
  await timeline.harvest();
  expect(headline()).toBeUndefined();
});
