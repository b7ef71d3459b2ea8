import fs from 'node:fs';
import path from 'node:path';
import { eq } from 'drizzle-orm';
import { beforeEach, expect, test } from 'vitest';
import { sessions } from '@/db/schema';
import { DAY_ZERO, Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { linkChange } from '@/lib/apply/link';
import { previewApply } from '@/lib/apply/preview';
import { DAY } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import { decide } from '@/lib/signals/proposals/verdict';
import { newsSince } from '../digest/news';
import { effectsOf } from './effect';

const REQUEST = 'Regenerate the GraphQL types';

let timeline: Timeline;
let id: string;
beforeEach(async () => {
  timeline = new Timeline();
  await timeline.repeat(2, ['thanks']);
  ({ id } = await timeline.propose(REQUEST, 4));
  decide(timeline.pantry, { id, verdict: 'accept' });
});

async function effect() {
  await timeline.harvest();
  return effectsOf(timeline.pantry, logDueOutcomes(timeline.pantry)).get(id);
}

/** Applies it, moves on a day, and returns a use of its skill. */
function applySkill() {
  const preview = previewApply(timeline.pantry, id);
  applyProposal(timeline.pantry, preview);
  timeline.goTo(1);
  return { type: 'skill', by: 'agent', name: path.basename(path.dirname(preview.files[0].file)) } as const;
}

function writeSkill(name: string, description: string, day = 0) {
  const folder = timeline.pantry.harnesses[0].projectPlaces.skills[0];
  const file = timeline.sandbox.write(
    path.join(timeline.project, folder, name, 'SKILL.md'),
    `---\nname: ${name}\ndescription: ${description}\n---\n`,
  );
  const time = new Date(DAY_ZERO + day * DAY);
  fs.utimesSync(file, time, time);
  return file;
}

test('is not-applied until a change exists, even beside an unrelated skill', async () => {
  writeSkill('deploy', 'Deploy the GraphQL server');
  expect(await effect()).toMatchObject({ state: 'not-applied', before: { hits: 4, sessions: 6 } });
});

test('is too-early under five sessions in its scope, then unused if nothing invokes the skill', async () => {
  applySkill();
  await timeline.repeat(4, ['thanks']);
  await timeline.repeat(3, ['thanks'], { cwd: timeline.sandbox.makeRepository('blog') });
  expect((await effect())?.state).toBe('too-early');
  await timeline.session(['thanks']);
  expect(await effect()).toMatchObject({ state: 'unused', after: { hits: 0, sessions: 5 }, skillUses: 0 });
});

test('worked when the request now leads to the skill', async () => {
  const use = applySkill();
  await timeline.repeat(3, [REQUEST, use]);
  await timeline.repeat(2, ['thanks']);
  expect(await effect()).toMatchObject({ state: 'worked', after: { hits: 3, sessions: 5 }, skillUses: 3 });
});

test('is unclear at two repeats, and a relapse at three is a finding that leaves the verdict', async () => {
  const use = applySkill();
  await timeline.repeat(3, ['thanks', use]);
  await timeline.repeat(2, [REQUEST]);
  expect((await effect())?.state).toBe('unclear');
  await timeline.session([REQUEST]);
  expect((await effect())?.state).toBe('relapsed');
  const board = logDueOutcomes(timeline.pantry);
  expect(board.proposals).toMatchObject([{ id, status: 'accepted' }]);
  expect(newsSince(timeline.pantry, board, 0).findings).toMatchObject([
    { type: 'relapsed', detail: expect.stringContaining('description') },
  ]);
});

test('a relapse leaves the inbox after 14 days with no repeat, and the next one is news again', async () => {
  const relapsesOn = async (day: number) => {
    timeline.goTo(day);
    await timeline.harvest();
    const { pantry } = timeline;
    const { findings, ongoing } = newsSince(pantry, logDueOutcomes(pantry), pantry.now() - DAY);
    return [findings, ongoing].map((list) => list.filter(({ type }) => type === 'relapsed').length);
  };
  applySkill();
  await timeline.repeat(3, [REQUEST]);
  expect([await relapsesOn(1), await relapsesOn(14), await relapsesOn(16)]).toEqual([
    [1, 0],
    [0, 1],
    [0, 0],
  ]);
  await timeline.session([REQUEST]);
  expect(await relapsesOn(16)).toEqual([1, 0]);
});

test('finds a skill that the owner made from the prompt', async () => {
  writeSkill('codegen', 'Regenerates GraphQL types from the schema');
  expect(await effect()).toMatchObject({ state: 'too-early', skill: 'codegen' });
});

test('follows a skill that the owner links', async () => {
  expect(() => linkChange(timeline.pantry, id, 'zap')).toThrow('no skill "zap"');
  writeSkill('zap', 'Does it');
  linkChange(timeline.pantry, id, 'zap');
  expect(await effect()).toMatchObject({ state: 'too-early', skill: 'zap' });
});

test('does not blame a skill for the sessions between the verdict and the day it was made', async () => {
  timeline.goTo(1);
  await timeline.repeat(3, [REQUEST]);
  writeSkill('codegen', 'Regenerates GraphQL types from the schema', 2);
  timeline.goTo(3);
  await timeline.session(['thanks']);
  expect(await effect()).toMatchObject({
    state: 'too-early',
    before: { hits: 7, sessions: 9 },
    after: { hits: 0, sessions: 1 },
  });
});

test('keeps the uses of a skill whose file a later checkout made anew', async () => {
  timeline.goTo(1);
  await timeline.repeat(5, ['thanks', { type: 'skill', by: 'agent', name: 'codegen' }]);
  writeSkill('codegen', 'Regenerates GraphQL types from the schema', 2);
  timeline.goTo(3);
  await timeline.session(['thanks']);
  expect(await effect()).toMatchObject({ state: 'worked', after: { sessions: 6 }, skillUses: 5 });
});

test('finds a change that the owner made before accepting', async () => {
  const file = path.relative(timeline.project, writeSkill('zap', 'Does it', 1));
  const [plan] = logDueOutcomes(timeline.pantry).plans;
  savePlan(timeline.pantry, {
    ...plan,
    change: { type: 'use-existing', what: 'skill', name: 'zap', path: file, phrasings: [] },
  });
  timeline.goTo(2);
  decide(timeline.pantry, { id, verdict: 'accept', title: 'Use zap' });
  expect(await effect()).toMatchObject({ state: 'too-early', skill: 'zap' });
});

test("counts a child's use of the skill for its parent", async () => {
  const use = applySkill();
  const parent = await timeline.session([REQUEST]);
  const child = await timeline.session(['thanks', use]);
  await timeline.harvest();
  // How a transcript names its parent differs by harness.
  openIndex(timeline.pantry).update(sessions).set({ parent }).where(eq(sessions.id, child)).run();
  expect(await effect()).toMatchObject({ skillUses: 1, repeats: 0 });
});

test('does not call a skill unused when the sessions that would show its use are lost', async () => {
  await timeline.repeat(5, ['thanks', applySkill()]);
  expect((await effect())?.state).toBe('worked');
  timeline.removeIndex();
  for (const end of ['', '-wal', '-shm'])
    fs.rmSync(path.join(timeline.sandbox.home, `history.db${end}`), { force: true });
  timeline.removeTranscripts();
  expect(await effect()).toMatchObject({ state: 'unclear', unread: 5 });
});
