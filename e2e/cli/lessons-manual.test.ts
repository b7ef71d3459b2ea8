import fs from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { LessonProject } from '../support/lessons';

const MANUAL = fs.readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8');
const example = (language: string) => MANUAL.split(`\`\`\`${language}\n`)[1]?.split('```')[0] ?? '';
const LESSON = example('text');

let project: LessonProject;
const run = (...args: string[]) => project.sandbox.run(args, { cwd: project.cwd });
beforeEach(() => {
  project = new LessonProject().connect();
});

it("the manual's commands make a confirmed lesson that fires", async () => {
  for (const line of example('sh').trim().split('\n')) {
    const [, ...args] = [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    expect(run(...args)).toMatchObject({ status: 0, stderr: '' });
  }
  expect(await project.fire('error', 'Error: no such table: users')).toContain('[K-0001] Run the migrations');
});

it("the manual's trigger entry fires, also with curly quotes", async () => {
  project.write('.ai/triggers.yaml', example('yaml'));
  expect(await project.fire('command', 'terraform apply', 'one')).toContain('Run a plan first.');
  project.write('.ai/triggers.yaml', example('yaml').replace('terraform apply', '“$&”'));
  expect(await project.fire('command', 'terraform apply', 'two')).toContain('Run a plan first.');
});

it.each([
  ['as it stands', LESSON],
  ['with its indent lost', LESSON.replace(/^ +/gm, '')],
  ['with hard spaces', LESSON.replace(/^ +/gm, '\u00a0\u00a0')],
  ['with "trigger:"', LESSON.replace('triggers:', 'trigger:')],
  ['with curly quotes', LESSON.replace('no such table', '“no such table”, “a, b”').replace('db/migrations/**', '‘$&’')],
])("the manual's lesson fires %s", async (_, text) => {
  project.write('.ai/knowledge/K-0001.md', text);
  expect(run('lessons', '--json')).toMatchObject({ stdout: expect.stringContaining('"no such table"'), stderr: '' });
  expect(await project.fire('error', 'Error: no such table: users', 'one')).toContain('[K-0001]');
  expect(await project.fire('file', 'db/migrations/1.sql', 'two')).toContain('[K-0001]');
});

it('a curly apostrophe in a trigger matches a straight one', async () => {
  project.write('.ai/knowledge/K-0001.md', LESSON.replace('no such table', 'can’t resolve'));
  expect(await project.fire('error', "Can't resolve 'fs'")).toContain('[K-0001]');
});

it.each([
  ['trigger: no such table', '"trigger"'],
  ['trigers:\n  errors: [boom]', '"trigers"'],
  ['triggers:\n  erors: [boom]', '"triggers.erors"'],
  ['errors: [boom]', '"errors"'],
])('%j is named as firing nothing', (keys, named) => {
  project.write('.ai/knowledge/K-0001.md', `---\n${keys}\n---\nMigrate first.\n`);
  expect(run('lessons')).toMatchObject({
    stdout: expect.stringContaining('K-0001'),
    stderr: expect.stringContaining(`${named} fires nothing`),
  });
});
