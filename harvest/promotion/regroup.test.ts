import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { decide, undo } from '@/lib/signals/proposals/verdict';

const [KEYS, CATALOGUE] = ['Rotate the signing keys', 'Reindex the catalogue'];

let timeline: Timeline;
const sessionsOf = async () => (await timeline.harvest()).map(({ sessions }) => sessions);
const askTogether = (sessions: number) => timeline.repeat(sessions, [`${KEYS} and reindex the catalogue`]);
async function askApart(sessions: number) {
  await timeline.repeat(sessions, [KEYS]);
  await timeline.repeat(sessions, [CATALOGUE]);
}

beforeEach(async () => {
  timeline = new Timeline();
  await askApart(3);
  await timeline.harvest();
  await askTogether(8);
});

test('two requests that come to be made together are one proposal, and cost what they cost once', async () => {
  expect(await timeline.harvest()).toMatchObject([{ sessions: 14, cost: { turns: 14 }, merged: [{}] }]);
});

test.each([KEYS, CATALOGUE])('they part again when most ask only to "%s", and can join again', async (more) => {
  await timeline.harvest();
  await askApart(3);
  await timeline.session([more]);
  expect((await sessionsOf()).sort()).toEqual([14, 15]);
  await askTogether(12);
  expect(await sessionsOf()).toEqual([33]);
});

test('no part of a rejected proposal comes back', async () => {
  const [joined = expect.unreachable()] = await timeline.harvest();
  decide(timeline.pantry, { id: joined.id, verdict: 'reject' });
  await askApart(3);
  expect(await timeline.harvest()).toMatchObject([{ status: 'rejected' }]);
});

test('two that the owner has parted stay apart', async () => {
  const [joined = expect.unreachable()] = await timeline.harvest();
  undo(timeline.pantry, { id: joined.merged[0]?.id ?? '' });
  await askTogether(1);
  expect(await timeline.harvest()).toHaveLength(2);
});
