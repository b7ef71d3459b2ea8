import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import type { TidyReport } from '@/lib/tidy/report';
import { Repository } from '../support/repository';

let repo: Repository;
let worktree: string;
const run = (...args: string[]) => repo.sandbox.run(['tidy', ...args], { cwd: repo.cwd });
const json = (...args: string[]) => repo.sandbox.json<TidyReport>(['tidy', ...args], { cwd: repo.cwd });
const stopped = (): string | null => JSON.parse(run('--dry-run', '--json').stdout).stopped;
const idOf = (name: string) => json('--dry-run').items.find((item) => item.name === name)?.id ?? '';

beforeEach(() => {
  repo = new Repository();
  repo.commit({ '.pantry-signals.json': '{ "tidy": { "regenerate": ["echo graph > .env"] } }' });
  worktree = repo.worktree('done');
  repo.merged('other');
  repo.publish().git('push', '--quiet', 'origin', 'other');
  repo.write({ 'node_modules/a.js': 'x', '.next/build': 'x'.repeat(2000) });
});

test('with no terminal and no --yes, or with --dry-run, it only lists', () => {
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining('Nothing was changed') });
  const { stopped, items } = json('--dry-run', '--yes');
  expect([stopped, items.map(({ type, name, ticked }) => [type, name, ticked])]).toEqual([
    null,
    [
      ['worktree', worktree, true],
      ['branch', 'done', true],
      ['branch', 'other', true],
      ['remote-branch', 'origin/other', false],
      ['cache', '.next', true],
      ['cache', 'node_modules', false],
    ],
  ]);
  expect([repo.has(worktree), repo.branches().length]).toEqual([true, 3]);
});

test('--yes takes the ticked items, --remote adds the remote branches, and a branch can be restored', () => {
  expect(run('--yes').stdout).toMatch(/Deleted 4 items and freed 2\.\d+ kB/);
  expect([repo.branches(), repo.branches(repo.remote), repo.has('node_modules')]).toEqual([
    ['main'],
    ['main', 'other'],
    true,
  ]);
  json('--yes', '--remote');
  expect(repo.branches(repo.remote)).toEqual(['main']);
  expect(run('--restore', 'other').status).toBe(0);
  expect(run('--history').stdout).toMatch(
    new RegExp(`restored .* other +${repo.git('rev-parse', '--short=12', 'other')}`),
  );
});

test('--only takes exactly those ids, and refuses one whose branch has moved since', () => {
  const ids = ['node_modules', 'other'].map(idOf);
  repo.git('branch', '--force', 'other', 'main');
  const { status, stdout } = run('--yes', '--only', ids.join(','), '--json');
  expect([status, JSON.parse(stdout).unknown]).toEqual([1, [ids[1]]]);
  expect([repo.has('node_modules'), repo.has('.next'), repo.branches().length]).toEqual([false, true, 3]);
});

test('an empty --only is wrong usage, and never means everything', () => {
  expect([run('--yes', '--only', '').status, repo.has('.next')]).toEqual([2, true]);
});

test('--only none regenerates and deletes nothing', () => {
  const approve = json('--dry-run').commands[0]?.id ?? '';
  expect(run('--approve', approve).status).toBe(0);
  expect(json('--yes', '--only', 'none')).toMatchObject({ results: [], unknown: [] });
  expect([repo.read('.env'), repo.has('.next')]).toEqual(['graph\n', true]);
});

test('--yes approves no command, and --approve does', () => {
  const { commands } = json('--yes');
  expect(repo.has('.env')).toBe(false);
  json('--yes', '--approve', commands[0]?.id ?? '');
  expect(repo.read('.env')).toBe('graph\n');
});

test('a stop exits with 1 and says why', () => {
  repo.write({ 'draft.txt': 'work' });
  const { status, stdout } = run('--yes', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { stopped: expect.stringContaining('draft.txt'), items: [] }]);
});

test('a restored branch follows its upstream again', () => {
  repo.git('branch', '--set-upstream-to=origin/other', 'other');
  run('--yes');
  expect(repo.branches()).toEqual(['main']);
  run('--restore', 'other');
  expect(repo.git('rev-parse', '--abbrev-ref', 'other@{upstream}')).toBe('origin/other');
});

test("init's own edits do not stop it, and the owner's edit of the same file does", () => {
  repo.commit({ 'AGENTS.md': '# Rules\n' });
  repo.git('push', '--quiet');
  const harnesses = repo.sandbox.pantry.harnesses.flatMap(({ id }) => ['--harness', id]);
  repo.sandbox.json(['init', '--yes', '--no-private', '--card', ...harnesses], { cwd: repo.cwd });
  expect(repo.git('status', '--short')).toContain('AGENTS.md');
  expect(stopped()).toBeNull();
  repo.write({ 'AGENTS.md': `Mine.\n${repo.read('AGENTS.md')}` });
  expect(stopped()).toContain('(AGENTS.md)');
});

test('the command that a stop advises gets past it, and leaves the record where it is', () => {
  repo.write({ 'my draft.txt': 'work', 'package.json': 'changed', 'signals/outcomes.jsonl': '' });
  const advice = /`(git .*)`/.exec(stopped() ?? '')?.[1] ?? '';
  execSync(advice, { cwd: repo.cwd, env: repo.env as NodeJS.ProcessEnv });
  expect([stopped(), repo.has('signals/outcomes.jsonl')]).toEqual([null, true]);
});

test('a worktree whose folder is gone is cleared only when it is named', () => {
  fs.rmSync(worktree, { recursive: true });
  expect(run('--yes').status).toBe(0);
  expect(repo.branches()).toEqual(['done', 'main']);
  run('--yes', '--only', [worktree, 'done'].map(idOf).join());
  expect(repo.branches()).toEqual(['main']);
});

test('a session that no harvest has read yet keeps its worktree', async () => {
  await repo.sandbox.writeSession({
    id: crypto.randomUUID(),
    cwd: worktree,
    steps: [{ at: Date.now(), type: 'prompt', text: 'Look around' }],
  });
  expect(json('--yes').kept).toContainEqual({
    type: 'worktree',
    name: worktree,
    reason: 'A session used it in the last day.',
  });
});
