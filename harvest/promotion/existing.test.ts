import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { alwaysLoadedFiles } from '@/lib/core/skills/catalog';

const REQUEST = 'update the changelog and bump the version';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const harness = () => timeline.pantry.harnesses[0];
const projectSkills = () => path.join(timeline.project, harness().projectPlaces.skills[0]);
const writeRules = (text: string) =>
  timeline.sandbox.write(alwaysLoadedFiles(timeline.pantry, timeline.project)[0], text);
const writeSkill = (folder: string, description: string) =>
  timeline.sandbox.write(path.join(folder, 'ship', 'SKILL.md'), `---\nname: ship\ndescription: ${description}\n---\n`);

test("a skill in the user's home that covers a request gets its trigger fixed", async () => {
  writeSkill(
    harness().userPlaces(timeline.pantry).skills[0],
    'Cuts a release: bumps the version and updates the changelog.',
  );
  expect(await timeline.propose(REQUEST)).toMatchObject({
    change: { type: 'use-existing', what: 'skill', name: 'ship', path: expect.stringMatching(/^~\//) },
    draft: expect.stringContaining('You have this, and it is not being used'),
  });
});

test('a skill added later is noticed, with no new session', async () => {
  const { id } = await timeline.propose(REQUEST);
  writeSkill(projectSkills(), 'Update the changelog and bump the version');
  expect(await timeline.harvest()).toMatchObject([{ id, change: { type: 'use-existing' } }]);
});

test('a request that already leads to its skill is not proposed', async () => {
  writeSkill(projectSkills(), 'Update the changelog and bump the version');
  await timeline.repeat(3, [REQUEST, { type: 'skill', by: 'agent', name: 'ship' }]);
  expect(await timeline.harvest()).toEqual([]);
});

test('a skill on the same subject that does something else covers nothing', async () => {
  writeSkill(projectSkills(), 'Translate the changelog into French');
  expect((await timeline.propose(REQUEST)).change.type).toBe('skill');
});

test.each([
  ['- Never use default exports.', 'use-existing'],
  ['- Always use default exports.', 'rule'],
])('beside the rule "%s", the correction is a %s', async (rule, type) => {
  writeRules(`# Rules\n\n${rule}\n`);
  expect((await timeline.propose("Don't use default exports")).change.type).toBe(type);
});
