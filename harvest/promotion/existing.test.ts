import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { previewApply } from '@/lib/apply/preview';
import { ruleTargets } from '@/lib/core/rules/placement';

const REQUEST = 'update the changelog and bump the version';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const harness = () => timeline.pantry.harnesses[0];
const projectSkills = () => path.join(timeline.project, harness().projectPlaces.skills[0]);
const writeRules = (text: string) => timeline.sandbox.write(ruleTargets(timeline.pantry, timeline.project)[0], text);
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

test('a better trigger is worth little to a skill that only the owner may call', async () => {
  const write = (more: string) =>
    timeline.sandbox.write(
      path.join(projectSkills(), 'changelog', 'SKILL.md'),
      `---\ndescription: ${REQUEST}\n${more}---\n`,
    );
  write('');
  expect(await timeline.propose(REQUEST)).toMatchObject({ thin: false, change: { type: 'use-existing' } });
  write('disable-model-invocation: true\n');
  expect(await timeline.harvest()).toMatchObject([{ thin: true }]);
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

test.each([
  'Translate the changelog into French',
  'Use when you open a PR. It will update the changelog and bump the version.',
])('a skill that is for something else covers nothing: %s', async (description) => {
  writeSkill(projectSkills(), description);
  expect((await timeline.propose(REQUEST)).change.type).toBe('skill');
});

test.each([
  ['- Never use default exports.', 'use-existing'],
  ['- Always use default exports.', 'rule'],
])('beside the rule "%s", the correction is a %s', async (rule, type) => {
  writeRules(`# Rules\n\n${rule}\n`);
  expect((await timeline.propose("Don't use default exports")).change.type).toBe(type);
});

test.each([
  ['3. **Docs updated** where the change touches them.', 'use-existing'],
  ['- The site is built from the docs, and updated nightly.', 'rule'],
])('beside "%s", asking for the docs afterwards is a %s', async (line, type) => {
  writeRules(`${line}\n`);
  await timeline.repeat(3, ['ok', { type: 'edit', path: 'src/cart.ts' }, 'update the documentation']);
  expect(await timeline.harvest()).toMatchObject([{ change: { type } }]);
});

test('a skill that is named for the request and runs its commands covers it, however it is described', async () => {
  const commands = ['shopctl stock count', 'shopctl stock post'];
  timeline.sandbox.write(
    path.join(projectSkills(), 'stock', 'SKILL.md'),
    `---\ndescription: For the end of the month.\n---\n${commands.join('\n')}\n`,
  );
  const runs = commands.map((command) => ({ type: 'command' as const, command, failed: false }));
  await timeline.repeat(3, ['reconcile the warehouse stock', ...runs]);
  expect(await timeline.harvest()).toMatchObject([{ change: { type: 'use-existing', name: 'stock' } }]);
});

const DESCRIBED = '---\ndescription: Update the changelog and bump the version\n---\n';

test.each(['.claude/rules/web/style.md', 'CLAUDE.local.md', 'docs/imported.md'])(
  'a rule in %s is known',
  async (file) => {
    writeRules('@docs/imported.md\n');
    timeline.sandbox.write(path.join(timeline.project, file), '- Never use default exports.\n');
    expect((await timeline.propose("Don't use default exports")).change).toMatchObject({ what: 'rule', path: file });
  },
);

test.each([
  ['.claude/commands/gsd/ship.md', 'gsd:ship'],
  ['.agents/skills/release/ship/SKILL.md', 'ship'],
  ['packages/web/.claude/skills/ship/SKILL.md', 'ship'],
])('%s is known as %s', async (file, name) => {
  timeline.sandbox.write(path.join(timeline.project, file), DESCRIBED);
  expect((await timeline.propose(REQUEST)).change).toMatchObject({ type: 'use-existing', name, path: file });
});

test('a command in a subfolder that the request already leads to is not proposed', async () => {
  timeline.sandbox.write(path.join(timeline.project, '.claude/commands/gsd/ship.md'), DESCRIBED);
  await timeline.repeat(3, [REQUEST, { type: 'skill', by: 'agent', name: 'gsd:ship' }]);
  expect(await timeline.harvest()).toEqual([]);
});

test.each<[string, (folder: string, isOn: boolean) => Record<string, string>]>([
  [
    '.claude/plugins/cache/shop/kit/1.0.0',
    (installPath, isOn) => ({
      '.claude/plugins/installed_plugins.json': JSON.stringify({
        plugins: { 'kit@shop': [{ projectPath: '/blog', installPath: '/older' }, { installPath }] },
      }),
      '.claude/settings.json': JSON.stringify({ enabledPlugins: { 'kit@shop': isOn } }),
    }),
  ],
  [
    '.codex/plugins/cache/shop/kit/1.10.0',
    (_, isOn) => ({
      '.codex/config.toml': `[plugins."kit@shop"]\nenabled = ${isOn}\n`,
      '.codex/plugins/cache/shop/kit/1.9.0/skills/dropped/SKILL.md': '',
    }),
  ],
  [
    '.gemini/extensions/kit',
    (folder, isOn) => ({
      [path.join(folder, 'gemini-extension.json')]: '{"name": "shop-kit"}',
      '.gemini/extensions/extension-enablement.json': JSON.stringify({
        'shop-kit': {
          overrides: ['!/*', isOn ? path.posix.join('/', timeline.project.replaceAll('\\', '/'), '*') : '/blog/*'],
        },
      }),
    }),
  ],
])('the skill of the plugin in %s is known while the plugin is on, and never edited', async (place, settings) => {
  const folder = path.join(timeline.sandbox.userHome, place);
  timeline.sandbox.write(path.join(folder, 'skills/ship/SKILL.md'), DESCRIBED);
  const changeWith = async (isOn: boolean) => {
    for (const [file, text] of Object.entries(settings(folder, isOn))) timeline.sandbox.write(file, text);
    return (await timeline.harvest())[0];
  };
  await timeline.repeat(3, [REQUEST]);
  expect((await changeWith(false)).change.type).toBe('skill');
  const { id, change } = await changeWith(true);
  expect(change).toMatchObject({ type: 'use-existing', name: 'ship' });
  expect(() => previewApply(timeline.pantry, id)).toThrow('came with a plugin');
});
