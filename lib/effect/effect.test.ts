import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '../apply/apply';
import { linkChange } from '../apply/link';
import { previewApply } from '../apply/preview';
import { newsSince } from '../digest/news';
import { settle } from '../proposals/settle';
import { decide } from '../proposals/verdict';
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
  return effectsOf(timeline.pantry, settle(timeline.pantry)).get(id);
}

/** Applies it, moves on a day, and returns a use of its skill. */
function applySkill() {
  const preview = previewApply(timeline.pantry, id);
  applyProposal(timeline.pantry, preview);
  timeline.goTo(1);
  return { type: 'skill', by: 'agent', name: path.basename(path.dirname(preview.files[0].file)) } as const;
}

function writeSkill(name: string, description: string) {
  const folder = timeline.pantry.harnesses[0].projectPlaces.skills[0];
  timeline.sandbox.write(
    path.join(timeline.project, folder, name, 'SKILL.md'),
    `---\nname: ${name}\ndescription: ${description}\n---\n`,
  );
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
  const board = settle(timeline.pantry);
  expect(board.proposals).toMatchObject([{ id, status: 'accepted' }]);
  expect(newsSince(timeline.pantry, board, 0).findings).toMatchObject([
    { type: 'relapsed', detail: expect.stringContaining('description') },
  ]);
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
