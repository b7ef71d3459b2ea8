import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { nthRequest, Timeline } from '@/e2e/support/timeline';
import { wilsonInterval } from '@/lib/signals/outcomes/rates';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { markShown } from '@/lib/signals/proposals/triage';
import { decide, undo } from '@/lib/signals/proposals/verdict';
import { scoreReport } from '@/lib/views/score-report';
import { adviceOf } from './advice';
import { type Grouping, scoresOf } from './scores';
import { tuneKind, undoTuning } from './tune';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});
afterEach(() => {
  process.env.TZ = 'UTC';
});

const scores = (by?: Grouping) => scoresOf(timeline.pantry, logDueOutcomes(timeline.pantry), by);
const routine = () => scores()[0];

test('the Wilson interval matches published values', () => {
  const rounded = (part: number, whole: number) => wilsonInterval(part, whole)?.map((bound) => bound.toFixed(4));
  expect([rounded(81, 263), rounded(0, 20), rounded(1, 29), rounded(0, 0)]).toEqual([
    ['0.2553', '0.3662'],
    ['0.0000', '0.1611'],
    ['0.0061', '0.1718'],
    undefined,
  ]);
});

test('precision counts each proposal once, by its latest verdict, and fire rate is signals over sessions', async () => {
  const proposals = [];
  for (let n = 0; n < 4; n++) proposals.push(await timeline.propose(nthRequest(n)));
  await timeline.repeat(4, ['thanks']);
  await timeline.harvest();
  expect(routine()).toMatchObject({ precision: null, signals: 12, sessions: 16, fireRate: 0.75 });

  const [accepted, edited, rejected, ignored] = proposals;
  decide(timeline.pantry, { id: accepted.id, verdict: 'accept' });
  decide(timeline.pantry, { id: edited.id, verdict: 'accept', title: 'Mine' });
  decide(timeline.pantry, { id: rejected.id, verdict: 'accept' });
  decide(timeline.pantry, { id: rejected.id, verdict: 'reject', reason: 'already-covered' });
  markShown(timeline.pantry, [ignored]);
  timeline.goTo(15);
  expect(routine()).toMatchObject({
    accepted: 1,
    edited: 1,
    rejected: 1,
    ignored: 1,
    precision: 0.5,
    ignoreRate: 0.25,
  });
  expect(scoreReport(timeline.pantry).reasons).toEqual([{ kind: 'routine', reason: 'Already covered', count: 1 }]);
});

test('a noisy project does not hide behind a good one', async () => {
  const blog = timeline.sandbox.makeRepository('blog');
  await timeline.repeat(4, [nthRequest(1)], { cwd: blog });
  await timeline.propose(nthRequest(0));
  for (const { id, project } of timeline.proposals())
    decide(timeline.pantry, { id, verdict: project === blog ? 'reject' : 'accept' });
  expect(scores('project').filter(({ kind }) => kind === 'routine')).toMatchObject([
    { project: blog, precision: 0, signals: 4, sessions: 4 },
    { project: timeline.project, precision: 1, signals: 3, sessions: 3 },
  ]);
  expect(scores('harness')[0]).toMatchObject({ harness: timeline.pantry.harnesses[0].id, precision: 0.5, sessions: 7 });
});

test("weeks start on Monday in the owner's time zone", async () => {
  timeline.goTo(6.6); // The sessions fall on Sunday at 20:24 UTC, which is Monday in Tokyo.
  await timeline.propose(nthRequest(0));
  const busyWeeks = (zone: string) => {
    process.env.TZ = zone;
    return scoreReport(timeline.pantry).weeks.filter(({ signals }) => signals > 0);
  };
  expect(busyWeeks('UTC')).toMatchObject([{ week: '2026-03-02', signals: 3, sessions: 3, fireRate: 1 }]);
  expect(busyWeeks('Asia/Tokyo')).toMatchObject([{ week: '2026-03-09' }]);
});

test('each week has its own signals, and a week with none is passed over', async () => {
  for (const [n, day] of [2, 9, 23].entries()) {
    timeline.goTo(day);
    await timeline.propose(nthRequest(n));
  }
  const weeks = scoreReport(timeline.pantry)
    .weeks.filter(({ kind }) => kind === 'routine')
    .slice(-4);
  expect(weeks.map(({ signals }) => signals)).toEqual([3, 3, 0, 3]);
});

test('a quiet kind is idle with no sessions, silent with some, and unknown when a source is unreadable', async () => {
  await timeline.propose(nthRequest(0));
  expect(routine().state).toBe('ok');
  timeline.goTo(15);
  expect(routine().state).toBe('idle');
  await timeline.session(['thanks']);
  await timeline.harvest();
  expect(routine().state).toBe('silent');
  const step = { type: 'prompt', form: 'prompt', text: 'hello', at: timeline.pantry.now() } as const;
  const withBadLine = await timeline.sandbox.writeSession({
    id: crypto.randomUUID(),
    cwd: timeline.project,
    steps: [step],
  });
  fs.appendFileSync(withBadLine, 'garbage\n');
  await timeline.harvest();
  expect(routine().state).toBe('silent');
  fs.writeFileSync(
    await timeline.sandbox.writeSession({ id: crypto.randomUUID(), cwd: timeline.project, steps: [step] }),
    'garbage\n',
  );
  await timeline.harvest();
  expect(routine().state).toBe('unknown');
});

describe('tuning', () => {
  /** Each is a proposal's sessions, negative if it is rejected. */
  async function judge(counts: number[], reason?: string) {
    for (const [n, count] of counts.entries()) {
      const { id } = await timeline.propose(nthRequest(n), Math.abs(count));
      decide(timeline.pantry, count > 0 ? { id, verdict: 'accept' } : { id, verdict: 'reject', reason });
    }
    return adviceOf(logDueOutcomes(timeline.pantry));
  }

  test('is advised under 0.5 over five verdicts, with a replay', async () => {
    expect(await judge([3, 5, 6, -3, -4, -4, -5])).toMatchObject([
      {
        tuning: { threshold: 5, strict: false },
        evidence: 'At 5 sessions: 2 of 3 accepted, and you would have missed 1.',
      },
    ]);
  });

  test.each([[[-3, -3, -3, -3]], [[3, 3, 3, -3, -3, -3]]])('is not advised for %j', async (counts) => {
    expect(await judge(counts)).toEqual([]);
  });

  test('is closer matching when the quotes were unrelated', async () => {
    expect(await judge([5, -3, -3, -3, -3], 'wrongly-grouped')).toMatchObject([
      { tuning: { threshold: 3, strict: true } },
    ]);
  });

  test('starts with the next week, is marked on the charts, and can be undone', async () => {
    timeline.goTo(2);
    expect(tuneKind(timeline.pantry, 'routine', { threshold: 4, strict: false })).toBe('2026-03-09T00:00:00.000Z');
    await timeline.propose(nthRequest(0));
    timeline.goTo(8);
    await timeline.repeat(3, [nthRequest(1)]);
    expect(await timeline.harvest()).toHaveLength(1);
    expect(scoreReport(timeline.pantry).marks).toEqual([{ kind: 'routine', week: '2026-03-09', label: 'Tuned' }]);
    undoTuning(timeline.pantry, 'routine');
    expect(await timeline.harvest()).toHaveLength(2);
  });

  test('never goes under three sessions', () => {
    expect(() => tuneKind(timeline.pantry, 'routine', { threshold: 2, strict: false })).toThrow('never fewer than 3');
  });
});

test('for any run of verdicts, undo restores the scores and the files rebuild them', async () => {
  for (let n = 0; n < 6; n++) await timeline.repeat(3, [nthRequest(n)]);
  const ids = (await timeline.harvest()).map(({ id }) => id);
  timeline.removeTranscripts();
  const decision = fc.record({
    id: fc.constantFrom(...ids),
    verdict: fc.constantFrom('accept' as const, 'reject' as const),
  });
  const latest = new Map<string, string>();
  fc.assert(
    fc.property(fc.array(decision, { maxLength: 4 }), decision, (kept, undone) => {
      for (const step of kept) latest.set(decide(timeline.pantry, step).id, step.verdict);
      const live = scores('project');
      expect(live[0].accepted).toBe([...latest.values()].filter((verdict) => verdict === 'accept').length);
      if (latest.get(undone.id) !== undone.verdict) undo(timeline.pantry, decide(timeline.pantry, undone));
      expect(scores('project')).toEqual(live);
      timeline.removeIndex();
      expect(scores('project')).toEqual(live);
    }),
    { seed: 614, numRuns: 12 },
  );
});
