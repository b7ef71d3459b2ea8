import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { connectionFile } from '@/lib/core/projects/connection';
import type { TaskReport } from '@/lib/tasks/verify/report';
import { Workbench } from '../support/tasks';

let repo: Workbench;
const START = ['task', 'start', '--goal', 'It works', '--check', 'true'];

function connect(): void {
  const connection = { harnesses: [], gate: true, private: false, owner: 'me' };
  repo.sandbox.write(connectionFile(repo.location), JSON.stringify(connection));
}

function snapshot(folder: string): string[] {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.map((name) => `${name} ${fs.statSync(path.join(folder, name)).mtimeMs}`).sort();
}

beforeEach(() => {
  repo = new Workbench();
  repo.sandbox.setNow('2026-03-02T09:00:00Z');
});

test('before init the plan lies in the data folder, and no database is made', () => {
  repo.sandbox.json(START, { cwd: repo.cwd });
  expect(repo.task('verify').status).toBe(0);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(fs.readdirSync(repo.sandbox.home)).toEqual(['records']);
});

test.each([
  ['after init', connect],
  ['before init', () => {}],
])('%s, every verb works where neither .git nor the data folder can be written', (_, prepare) => {
  prepare();
  // Permissions mean nothing to root, but nobody can make a folder under a file.
  repo.env.PANTRY_SIGNALS_HOME = path.join(repo.sandbox.write('a-file', ''), 'data');
  repo.write({ 'new.txt': 'new', 'package.json': '{}\n' });
  const before = snapshot(path.join(repo.cwd, '.git'));

  const block = ['block', '--class', 'authority', '--evidence', 'No key'];
  for (const verb of [START.slice(1), ['verify'], ['handoff'], block, ['reopen'], ['report', '--brief']]) {
    expect(repo.task(...verb, '--session', 'A')).toMatchObject({ status: 0, stderr: '' });
  }
  repo.task('resume', '--session', 'B');
  expect(repo.report('B')).toMatchObject({
    status: 'COMPLETE',
    plan: path.join(repo.cwd, 'plans/chat-2026-03-02-B.md'),
  });
  expect(snapshot(path.join(repo.cwd, '.git'))).toEqual(before);
});

test('outside git a task is verified, and an edit makes its receipt stale', () => {
  const cwd = path.dirname(repo.sandbox.write('notes/a.txt', 'one'));
  const report = () => repo.sandbox.json<TaskReport>(['task', 'report'], { cwd });
  repo.sandbox.json(START, { cwd });
  repo.sandbox.json(['task', 'verify'], { cwd });
  expect(report()).toMatchObject({ status: 'COMPLETE', publication: null, delivered: [] });
  repo.sandbox.write('notes/a.txt', 'two');
  expect(report()).toMatchObject({ status: 'PARTIALLY VERIFIED', delivered: ['a.txt'] });
});

test('a repository with no commit yet works too', () => {
  const cwd = path.dirname(repo.sandbox.write('fresh/a.txt', 'one'));
  repo.sandbox.git(cwd, 'init', '--quiet');
  repo.sandbox.json(START, { cwd });
  repo.sandbox.write('fresh/b.txt', 'two');
  repo.sandbox.json(['task', 'verify'], { cwd });
  expect(repo.sandbox.json(['task', 'report'], { cwd })).toMatchObject({ status: 'COMPLETE', delivered: ['b.txt'] });
});

test('a task follows its session into a worktree, and its checks run at the top of that one', async () => {
  connect();
  await repo.start();
  repo.commit({ 'src/a.ts': '' });
  const worktree = repo.worktree('work');
  repo.write({ ok: '' }, worktree);
  repo.sandbox.json(['task', 'verify'], { cwd: path.join(worktree, 'src') });
  expect(repo.json<TaskReport[]>('list').map(({ status }) => status)).toEqual(['COMPLETE']);
  expect(repo.report().status).toBe('PARTIALLY VERIFIED');
});

test("the harness's own variable names the session, and an id cannot leave the plans folder", () => {
  connect();
  const variable = repo.sandbox.pantry.harnesses.flatMap(({ wire }) => wire?.shell.session ?? [])[0] ?? '';
  repo.env[variable] = '../../up';
  repo.sandbox.json(START, { cwd: repo.cwd });
  expect(repo.task('verify').status).toBe(0);
  expect(repo.report('../../up').plan).toMatch(/plans.chat-2026-03-02-______up-\w{8}\.md$/);
});

test('a plan that was only ever written by hand can be verified', () => {
  repo.write({ 'plans/chat-2026-03-01-A.md': '## Done\r\n\r\n- It works\r\n- `true` passes\r\n' });
  expect(repo.task('verify').status).toBe(0);
  expect(repo.plan()).toMatch(/^## Done\r\n.*## Latest receipt\r\n/s);
  expect(repo.report().status).toBe('COMPLETE');
});

test.each(['md', 'jsonl'])('a .%s file from a newer release is refused and left untouched', async (ending) => {
  await repo.start();
  const file = repo.planFile().replace(/md$/, ending);
  const newer = repo.read(file).replace(/(v"?: ?)1/, (_, key) => `${key}99`);
  fs.writeFileSync(file, newer);
  for (const verb of [START.slice(1), ['verify']]) {
    expect(repo.task(...verb, '--session', 'A')).toMatchObject({ status: 1, stderr: expect.stringContaining('newer') });
  }
  expect(repo.read(file)).toBe(newer);
});

test('a placeholder is no goal', () => {
  expect(repo.task('start', '--goal', 'TODO').status).toBe(2);
  expect(repo.task('start').status).toBe(2);
  expect(repo.task('verify').stderr).toContain('task start');
});

test('no check is left out in silence, however short it is', async () => {
  const { contract, warnings } = await repo.start({ goal: 'x', checks: ['./x', '<command>'] });
  expect(contract).toMatchObject({ goal: 'x', checks: ['./x'] });
  expect(warnings).toEqual([expect.stringContaining('"<command>" was left out')]);
});
