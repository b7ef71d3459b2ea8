import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { failed, passed } from '@/e2e/support/lessons';
import { Timeline } from '@/e2e/support/timeline';
import { locateProject } from '@/lib/core/projects/locate';
import { readProfile } from './profile';
import { startBriefedTask } from './start';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const inProject = (file: string) => path.join(timeline.project, file);
function write(files: Record<string, string>): void {
  for (const [file, text] of Object.entries(files)) timeline.sandbox.write(inProject(file), text);
}
const manifest = (scripts: object, rest = {}) => JSON.stringify({ scripts, ...rest });
const workflow = (...runs: string[]) => JSON.stringify({ jobs: { ci: { steps: runs.map((run) => ({ run })) } } });
const profile = () => readProfile(timeline.pantry, locateProject(timeline.project));
const tests = async () => (await profile()).commands.test.map(({ command }) => command);
async function ran(...sessions: ReturnType<typeof passed>[]): Promise<void> {
  for (const step of sessions) await timeline.session(['ok', step]);
  await timeline.harvest();
}
const twice = (command: string) => ran(passed(command), passed(command));
const mark = (name: string) =>
  timeline.sandbox.write(
    path.join(timeline.sandbox.home, 'config.json'),
    JSON.stringify({ projects: { [timeline.project]: { [name]: true } } }),
  );

const CI = '.github/workflows/ci.yml';
const NODE = { 'package.json': manifest({ test: 'vitest run' }), 'pnpm-lock.yaml': '' };
const PYTHON = { 'pyproject.toml': '', 'tests/unit/test_a.py': '' };

describe('from files', () => {
  test.each<[string, Record<string, string>, string[]]>([
    ['a lock file', NODE, ['pnpm test']],
    ['a BOM', { 'package.json': `\ufeff${manifest({ test: 'jest' })}\r\n` }, ['npm test']],
    ['a pin', { ...NODE, 'package.json': manifest({ test: 'x' }, { packageManager: 'bun@1.3.0' }) }, ['bun run test']],
    ["npm's stub", { 'package.json': manifest({ test: 'echo "Error: no test specified" && exit 1' }) }, []],
    ['a manifest alone', PYTHON, []],
    ['a recipe over all', { ...NODE, Makefile: 'test: deps\r\n\tpnpm test\r\n' }, ['make test']],
    ['a variable that is no recipe', { Makefile: 'test := 1\n' }, []],
    ['a Taskfile', { 'Taskfile.yml': 'tasks:\n  test:\n    cmds: [go test]\n' }, ['task test']],
    ['a workspace', { ...NODE, 'web/package.json': NODE['package.json'] }, ['pnpm test']],
    [
      'two languages',
      { ...PYTHON, 'web/package.json': NODE['package.json'], [CI]: workflow('pytest ./tests/ -q') },
      ['cd web && npm test', 'pytest tests -q'],
    ],
    ['GitLab', { 'go.mod': '', '.gitlab-ci.yml': 'unit:\n  script:\n    - go test ./...\n' }, ['go test ./...']],
    ['CI that names what is gone', { ...PYTHON, [CI]: workflow('pytest old/', 'npm test') }, []],
  ])('the test command with %s', async (_, files, expected) => {
    write(files);
    expect(await tests()).toEqual(expected);
  });

  test('each fact has its sources, and a bad file is a problem', async () => {
    write({ ...NODE, [CI]: workflow('pnpm install --frozen-lockfile\npnpm run test'), 'api/package.json': '{"a' });
    const { stack, commands, problems } = await profile();
    expect(stack).toContainEqual({ name: 'pnpm', file: 'pnpm-lock.yaml' });
    expect(commands).toMatchObject({
      install: [{ command: 'pnpm install --frozen-lockfile', files: ['pnpm-lock.yaml', CI] }],
      test: [{ files: ['package.json', CI] }],
      lint: [],
    });
    expect(problems.map((problem) => problem.path)).toEqual([inProject('api/package.json')]);
  });
});

describe('from sessions', () => {
  beforeEach(() => write(PYTHON));

  test('a command keeps the flags that were always given, and goes with its folder', async () => {
    await ran(passed('uv run pytest tests/ -q -x 2>&1 | tail -5'), passed('cd . && uv run pytest tests -q'));
    expect(await tests()).toEqual(['uv run pytest tests -q']);
    fs.rmSync(inProject('tests'), { recursive: true });
    expect(await tests()).toEqual([]);
  });

  test('a failure, or one success, shows nothing', async () => {
    await ran(passed('pytest'), failed('pytest', 'No module named app'), failed('pytest', 'No module named app'));
    expect(await tests()).toEqual([]);
  });

  test.each([
    'pytest || true',
    'pytest; echo done',
    'pytest 2>&1 | head -5',
    'pytest | grep -c passed',
    'pytest | tail -5 && git status',
    'pytest -c gone.ini',
    'pytest tests/unit',
    'pytest -k tests',
    'pytest --version',
    'cd ../other && pytest',
    '.venv/bin/pytest',
  ])('%s shows nothing', async (command) => {
    await twice(command);
    expect(await tests()).toEqual([]);
  });

  test('no secret is kept', async () => {
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    write({ [CI]: workflow(`pytest --token=${token}`) });
    expect(await tests()).toEqual([]);
    await twice(`TOKEN=${token} pytest`);
    expect(await tests()).toEqual(['pytest']);
  });

  test.each([
    ['private', ['pnpm test']],
    ['excluded', []],
  ])('a project that became %s', async (name, expected) => {
    write(NODE);
    await twice('pytest');
    expect(await tests()).toEqual(['pnpm test', 'pytest']);
    mark(name);
    expect(await tests()).toEqual(expected);
  });
});

test('a task with no check is told of one, and does not get it', async () => {
  write(NODE);
  const start = (checks: string[]) =>
    startBriefedTask(timeline.pantry, locateProject(timeline.project), { session: 'A', goal: 'It works', checks });
  expect(await start([])).toMatchObject({ contract: { checks: [] }, suggestedChecks: ['pnpm test'] });
  expect((await start(['true'])).advice).toEqual([]);
});
