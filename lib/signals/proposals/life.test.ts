import fs from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY_ZERO, nthRequest, Timeline } from '@/e2e/support/timeline';
import { DAY, iso } from '@/lib/base/time';
import { setKindEnabled } from '../kinds/enable';
import { loadBoard } from './board';
import { logDueOutcomes } from './log-due';
import { rankAndQueue } from './queue';
import { dropQuote, markShown, merge, snooze } from './triage';
import { decide, rejectAll, undo } from './verdict';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const events = () => logDueOutcomes(timeline.pantry).outcomes.flatMap(({ proposal, event }) => (proposal ? event : []));
const statusOn = (day: number) => {
  timeline.goTo(day);
  return timeline.proposals()[0]?.status;
};

async function shownProposal() {
  const proposal = await timeline.propose(nthRequest(0));
  markShown(timeline.pantry, [proposal]);
  return proposal;
}

async function proposeMany(count: number) {
  for (let n = 0; n < count; n++) await timeline.repeat(3, [nthRequest(n)]);
  return timeline.harvest();
}

describe('verdicts', () => {
  test('a later one replaces an earlier one, and undo steps back through them', async () => {
    const { id, file } = await timeline.propose(nthRequest(0));
    const planStatus = () => fs.readFileSync(file, 'utf8').match(/^status: (.*)/m)?.[1];
    expect([decide(timeline.pantry, { id, verdict: 'accept' }).status, planStatus()]).toEqual(['accepted', 'doing']);
    expect([decide(timeline.pantry, { id, verdict: 'reject' }).status, planStatus()]).toEqual(['rejected', 'done']);
    expect(undo(timeline.pantry, { id }).status).toBe('accepted');
    expect([undo(timeline.pantry, { id }).status, planStatus()]).toEqual(['open', 'todo']);
    expect(() => undo(timeline.pantry, { id })).toThrow('nothing to undo');
  });

  test('a changed title makes it edited, and an unchanged one does not', async () => {
    const { id, title } = await timeline.propose(nthRequest(0));
    expect(decide(timeline.pantry, { id, verdict: 'accept', title }).status).toBe('accepted');
    expect(decide(timeline.pantry, { id, verdict: 'accept', title: 'Rebuild search' })).toMatchObject({
      status: 'edited',
      title: 'Rebuild search',
      change: { name: 'rebuild-search' },
    });
  });

  test('a repeat records once, and a different one from a stale page is refused', async () => {
    const { id, revision } = await timeline.propose(nthRequest(0));
    decide(timeline.pantry, { id, revision, verdict: 'accept' });
    decide(timeline.pantry, { id, revision, verdict: 'accept' });
    expect(() => decide(timeline.pantry, { id, revision, verdict: 'reject' })).toThrow('changed since it was shown');
    expect(events()).toEqual(['accepted']);
  });

  test('one given with the clock set back still replaces the last', async () => {
    const { id } = await timeline.propose(nthRequest(0));
    decide(timeline.pantry, { id, verdict: 'accept' });
    timeline.goTo(-1);
    expect(decide(timeline.pantry, { id, verdict: 'reject' }).status).toBe('rejected');
  });

  test('a bulk reject takes all or none', async () => {
    const [first, second] = await proposeMany(2);
    decide(timeline.pantry, { id: second.id, verdict: 'accept' });
    expect(() => rejectAll(timeline.pantry, [first, second])).toThrow('changed since');
    expect(events()).toEqual(['accepted']);
  });
});

describe('the 14 days', () => {
  test('do not start until the owner is shown the proposal', async () => {
    await timeline.propose(nthRequest(0));
    expect(statusOn(60)).toBe('open');
  });

  test('end in one ignored line, dated when it fell due', async () => {
    await shownProposal();
    expect([statusOn(13.9), statusOn(40), statusOn(41)]).toEqual(['open', 'ignored', 'ignored']);
    expect(logDueOutcomes(timeline.pantry).outcomes.filter(({ event }) => event === 'ignored')).toMatchObject([
      { at: iso(DAY_ZERO + 14 * DAY) },
    ]);
  });

  test('pause while it is snoozed', async () => {
    const { id } = await shownProposal();
    timeline.goTo(10);
    expect(snooze(timeline.pantry, { id }, 7).daysLeft).toBe(4);
    expect([statusOn(20.9), statusOn(21)]).toEqual(['open', 'ignored']);
  });

  test('pause between a verdict and its undo', async () => {
    const { id } = await shownProposal();
    timeline.goTo(4);
    decide(timeline.pantry, { id, verdict: 'reject' });
    timeline.goTo(30);
    expect(undo(timeline.pantry, { id })).toMatchObject({ status: 'open', daysLeft: 10 });
  });

  test('an ignored proposal returns after three new sessions, with 14 new days', async () => {
    const { id } = await shownProposal();
    timeline.goTo(20);
    expect((await timeline.propose(nthRequest(0), 2)).status).toBe('ignored');
    const returned = await timeline.propose(nthRequest(0), 1);
    expect(returned).toMatchObject({ id, status: 'open', shownAt: null });
    markShown(timeline.pantry, [returned]);
    expect([statusOn(33), statusOn(34)]).toEqual(['open', 'ignored']);
  });
});

describe('the queue', () => {
  test('holds what an inbox of 12 has no room for', async () => {
    const proposals = await proposeMany(14);
    expect(proposals.map(({ queuedBecause }) => queuedBecause)).toEqual([
      ...Array(12).fill(null),
      'inbox-full',
      'inbox-full',
    ]);
    decide(timeline.pantry, { id: proposals[0].id, verdict: 'reject' });
    expect(timeline.proposals().filter(({ status }) => status === 'open')).toHaveLength(12);
  });

  const nthRule = (n: number) => `Never use ${['moment', 'lodash', 'jquery', 'axios', 'enums'][n]}`;
  const isUnlocked = (kind: string) =>
    loadBoard(timeline.pantry).kinds.find(({ id }) => id === kind)?.unlockedAt !== null;

  test('opens requests and friction from the first run, and no other kind', async () => {
    await timeline.propose(nthRequest(0));
    await timeline.propose(nthRule(0));
    await timeline.propose('Too long, be more concise');
    const statuses = timeline.proposals().map(({ kind, status }) => `${kind} ${status}`);
    expect(statuses.sort()).toEqual(['loop open', 'routine open', 'voice queued']);
  });

  test('opens the next kind at a precision of 0.6 over five verdicts, and undo closes it again', async () => {
    const rules = [];
    for (const n of [0, 1, 2, 3, 4]) rules.push(await timeline.propose(nthRule(n)));
    for (const [n, { id }] of rules.entries()) {
      expect(isUnlocked('content')).toBe(false);
      decide(timeline.pantry, { id, verdict: n < 3 ? 'accept' : 'reject' });
    }
    expect(isUnlocked('content')).toBe(true);
    undo(timeline.pantry, { id: rules[4].id });
    expect(isUnlocked('content')).toBe(false);
  });

  test('opens the next kind after 14 days with no proposal', async () => {
    await timeline.propose(nthRequest(0));
    timeline.goTo(10);
    await timeline.propose(nthRule(0));
    timeline.goTo(23.9);
    expect(isUnlocked('content')).toBe(false);
    timeline.goTo(24);
    expect(isUnlocked('content')).toBe(true);
  });

  test('opens a kind that the owner turns on', async () => {
    await timeline.propose('Too long, be more concise');
    setKindEnabled(timeline.pantry, 'voice', true);
    expect(timeline.proposals()).toMatchObject([{ kind: 'voice', status: 'open' }]);
  });

  test('ranks by cost, recent first, and thin drafts last', async () => {
    const proposal = await timeline.propose(nthRequest(0));
    const now = timeline.pantry.now();
    const like = (id: string, turns: number, failures: number, days = 0, thin = false) => ({
      ...proposal,
      id,
      thin,
      cost: { turns, failures, minutes: 0 },
      evidence: proposal.evidence.map((sighting) => ({ ...sighting, at: iso(now - days * DAY) })),
    });
    const all = [
      like('a-thin', 90, 0, 0, true),
      like('b-old', 3, 0, 90),
      like('c-recent', 3, 0),
      like('d-failing', 3, 9),
    ];
    expect(rankAndQueue(all, [], now).map(({ id }) => id)).toEqual(['d-failing', 'c-recent', 'b-old', 'a-thin']);
  });
});

test('a merge moves the evidence to the survivor, and undo parts them', async () => {
  const [first, second] = await proposeMany(2);
  merge(timeline.pantry, second, first.id);
  expect(await timeline.harvest()).toMatchObject([{ id: first.id, sessions: 6 }]);
  undo(timeline.pantry, { id: second.id });
  expect(timeline.proposals()).toMatchObject([{ sessions: 3 }, { sessions: 3 }]);
});

test('a dropped quote stays out as the evidence grows', async () => {
  const proposal = await timeline.propose(nthRequest(0));
  const [{ signal }] = proposal.evidence;
  dropQuote(timeline.pantry, proposal, signal);
  const grown = await timeline.propose(nthRequest(0), 1);
  expect(grown.sessions).toBe(3);
  expect(grown.evidence.map((sighting) => sighting.signal)).not.toContain(signal);
});
