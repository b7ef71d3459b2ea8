import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { events, sessions } from '@/db/schema';
import { Repository } from '@/e2e/support/repository';
import { list, tidyAll, whyKept, whyRefused } from '@/e2e/support/tidying';
import { DAY } from '@/lib/base/time';
import { openIndex } from '@/lib/core/pantry/index-db';
import { addForgotten } from '@/lib/history/sessions/forgotten';

const LEDGER = 'signals/2026-01-01-abc.jsonl';
const PLAN = 'plans/chat-2026-01-01-abc.md';

let repo: Repository;
let folder: string;
const write = (files: Record<string, string>) => repo.write(files, folder);
const git = (...args: string[]) => repo.sandbox.git(folder, ...args);
const ignore = (pattern: string) => repo.write({ '.git/info/exclude': `${pattern}\n` });

function session(cwd: string, lastAt: number): void {
  const row = { harness: 'any', id: cwd, cwd, project: repo.cwd, scripted: false, startedAt: 0, lastAt };
  openIndex(repo.sandbox.pantry).insert(sessions).values(row).run();
}

function command(subject: string): void {
  const row = { id: subject, harness: 'any', session: 'one', at: Date.now(), type: 'command', subject } as const;
  openIndex(repo.sandbox.pantry).insert(events).values(row).run();
}

/** Commits in the worktree, and merges that too. */
function mergeMore(files: Record<string, string>): void {
  repo.commit(files, folder);
  repo.git('merge', '--quiet', '--no-edit', 'done');
}

beforeEach(() => {
  repo = new Repository();
  folder = repo.worktree('done');
});

test('a merged, clean, idle worktree goes with its caches and its branch', async () => {
  write({ 'node_modules/big.js': 'x'.repeat(5000) });
  session(folder, Date.now() - 1.1 * DAY);
  command(`ls ${folder}-other`);
  const report = await tidyAll(repo);
  expect(report.items).toMatchObject([{ type: 'worktree' }, { type: 'branch', needs: report.items[0]?.id }]);
  expect([repo.has(folder), repo.branches()]).toEqual([false, ['main']]);
  expect(report.freed).toBeGreaterThan(5000);
});

const REASONS_TO_KEEP: [string, () => unknown, RegExp][] = [
  ['is dirty', () => write({ 'package.json': 'changed' }), /dirty/],
  [
    'has untracked files',
    () => [repo.git('config', 'status.showUntrackedFiles', 'no'), write({ new: '' })],
    /untracked/,
  ],
  ["has real work in the record's folders", () => write({ 'plans/roadmap.md': 'plan' }), /untracked/],
  ['is locked', () => repo.git('worktree', 'lock', '--reason', 'on a stick', folder), /locked \(on a stick\)/],
  [
    'is under a day old',
    () => [repo.git('worktree', 'remove', folder), repo.git('worktree', 'add', folder, 'done')],
    /under a day/,
  ],
  ['was used by a session today', () => session(path.join(folder, 'src'), Date.now() - 0.9 * DAY), /session used/],
  ['was entered by a session from elsewhere', () => command(`cd ${folder} && make`), /session used/],
  ['was entered from a sibling', () => command('cd ../done && make'), /session used/],
  ['holds an .env', () => write({ '.env': 'KEY=1' }), /not known caches \(\.env\)/],
  ['holds work in an ignored record folder', () => [ignore('plans/'), write({ 'plans/x.md': '' })], /plans\/x\.md/],
  ['holds a cache with no manifest', () => write({ 'data/node_modules/mine.js': '' }), /no manifest/],
  ['holds an .env in a cache', () => write({ '.next/.env': 'KEY=1' }), /does not make \(\.env\)/],
  ['holds a repository in a cache', () => git('init', '--quiet', 'node_modules/fork'), /nested repository/],
  ['has a change assumed away', () => git('update-index', '--assume-unchanged', 'package.json'), /overlook/],
  ['has a change skipped', () => git('update-index', '--skip-worktree', 'package.json'), /overlook/],
  ['has refs of its own', () => git('update-ref', 'refs/worktree/idea', 'HEAD'), /refs of its own/],
  ['has a new commit', () => repo.commit({ 'new.txt': 'new' }, folder), /Not merged|has moved/],
];

describe.each(REASONS_TO_KEEP)('a worktree that %s', (_, arrange, reason) => {
  test('is kept, and so is its branch', async () => {
    arrange();
    const report = await list(repo);
    expect(whyKept(report, folder)).toMatch(reason);
    expect(report.items).toEqual([]);
  });

  test('is refused if that came after the listing', async () => {
    expect(whyRefused(await tidyAll(repo, arrange), folder)).toMatch(reason);
    expect([repo.has(path.join(folder, 'package.json')), repo.branches()]).toEqual([true, ['done', 'main']]);
  });
});

test('a detached worktree with a commit of its own is kept', async () => {
  git('checkout', '--quiet', '--detach');
  repo.commit({ 'new.txt': 'new' }, folder);
  expect(whyKept(await list(repo), folder)).toMatch(/^Not merged/);
});

test('a commit that only its reflog knew outlives the worktree', async () => {
  git('checkout', '--quiet', '--detach');
  const stray = repo.commit({ 'new.txt': 'new' }, folder);
  git('checkout', '--quiet', 'done');
  await tidyAll(repo);
  repo.git('gc', '--quiet', '--prune=now');
  expect([repo.has(folder), repo.git('cat-file', '-t', stray)]).toEqual([false, 'commit']);
});

test.each([
  ['in the home folder', () => path.join(repo.sandbox.userHome, 'trees', 'other'), 'git -C ~/trees/other status'],
  ['directly in the checkout', () => path.join(repo.cwd, 'other'), 'other/src/index.ts'],
  ['directly in the checkout', () => path.join(repo.cwd, 'other'), 'cd other && make'],
  ['beside another', () => path.join(repo.cwd, 'trees', 'other'), 'cd ../other'],
])('a worktree %s is kept when a session names it briefly', async (_, place, subject) => {
  const other = repo.worktree('other', place());
  command('echo another other');
  expect(whyKept(await list(repo), other)).toBeUndefined();
  command(subject);
  expect(whyKept(await list(repo), other)).toContain('session used');
});

test('a worktree whose link to the repository was only repaired today is still old', async () => {
  fs.utimesSync(path.join(repo.cwd, '.git', 'worktrees', 'done', 'gitdir'), 0, 0);
  fs.utimesSync(path.join(folder, '.git'), new Date(), new Date());
  expect((await list(repo)).items).toHaveLength(2);
});

test('the current worktree is kept', async () => {
  expect((await list(repo, { from: folder })).items).toEqual([]);
});

test('a worktree that holds the running product is kept', async () => {
  repo.env.PANTRY_SIGNALS_ROOT = folder;
  expect(whyKept(await list(repo), folder)).toContain('running');
});

test('a worktree whose folder is missing starts unticked, with its branch, and is cleared alone', async () => {
  const other = repo.worktree('other');
  fs.rmSync(folder, { recursive: true });
  expect((await list(repo)).items.filter(({ ticked }) => !ticked)).toMatchObject([{ name: folder }, { name: 'done' }]);
  await tidyAll(repo, () => fs.renameSync(other, `${other}-moved`));
  expect(repo.branches()).toEqual(['main', 'other']);
  expect(repo.sandbox.git(`${other}-moved`, 'branch', '--show-current')).toBe('other');
});

test('a missing worktree that comes back after the listing is refused', async () => {
  fs.renameSync(folder, `${folder}-away`);
  expect(whyRefused(await tidyAll(repo, () => fs.renameSync(`${folder}-away`, folder)), folder)).toContain('is back');
  expect(git('branch', '--show-current')).toBe('done');
});

test('every worktree is kept when sessions could not be read', async () => {
  const unreadable = async () => [{ path: repo.sandbox.userHome, reason: 'permission denied' }];
  expect(whyKept(await list(repo, { readSessions: unreadable }), folder)).toContain('Could not tell');
  repo.sandbox.configure({ projects: { [repo.cwd]: { excluded: true } } });
  expect(whyKept(await list(repo), folder)).toContain('Could not tell');
});

test.each<[string, () => unknown]>([
  ['its project is forgotten', () => addForgotten(repo.sandbox.pantry, [{ project: repo.cwd }])],
  ['its own folder is excluded', () => repo.sandbox.configure({ projects: { [folder]: { excluded: true } } })],
])('a worktree is kept when its sessions are not read because %s', async (_, arrange) => {
  arrange();
  expect(whyKept(await list(repo), folder)).toContain('Could not tell');
});

test('damage in an old transcript keeps nothing', async () => {
  const old = repo.sandbox.write('old.jsonl', 'torn');
  fs.utimesSync(old, 0, 0);
  const report = await list(repo, { readSessions: async () => [{ path: old, reason: 'line 1: not valid JSON' }] });
  expect(report.items).toHaveLength(2);
});

test("git's refusal is reported, the folder stays, and the rest goes on", async () => {
  repo.merged('other');
  // What a submodule leaves behind. Git will not remove such a worktree without force.
  fs.mkdirSync(path.join(repo.cwd, '.git', 'worktrees', 'done', 'modules'));
  expect(whyRefused(await tidyAll(repo), folder)).toMatch(/^Git refused.*submodules/);
  expect([repo.has(folder), repo.branches()]).toEqual([true, ['done', 'main']]);
});

describe('its signals and plans', () => {
  test.each(['nothing', 'signals/\nplans/', '*.jsonl'])(
    'move to the main checkout, with %j ignored',
    async (pattern) => {
      ignore(pattern);
      repo.write({ [LEDGER]: 'a\nb\n' });
      write({ [LEDGER]: 'b\nc\n', [PLAN]: 'plan' });
      await tidyAll(repo);
      expect([repo.has(folder), repo.read(LEDGER), repo.read(PLAN)]).toEqual([false, 'a\nb\nc\n', 'plan']);
    },
  );

  test('move when they were committed, then changed or staged', async () => {
    mergeMore({ [LEDGER]: 'a\n', [PLAN]: 'first' });
    write({ [LEDGER]: 'a\nb\n', [PLAN]: 'second', 'signals/outcomes.jsonl': 'c\n' });
    git('add', 'signals/outcomes.jsonl');
    await tidyAll(repo);
    expect([LEDGER, PLAN, 'signals/outcomes.jsonl'].map((file) => repo.read(file))).toEqual([
      'a\nb\n',
      'second',
      'c\n',
    ]);
    expect(repo.has(folder)).toBe(false);
  });

  test('do not come back if main has deleted them', async () => {
    mergeMore({ [LEDGER]: 'a\n' });
    repo.commit({ [LEDGER]: null });
    await tidyAll(repo);
    expect([repo.has(folder), repo.has(LEDGER)]).toEqual([false, false]);
  });

  test('keep the worktree if they cannot be moved', async () => {
    write({ [LEDGER]: 'a\n' });
    expect(whyRefused(await tidyAll(repo, () => repo.write({ signals: 'a file' })), folder)).toBeDefined();
    expect(repo.read(path.join(folder, LEDGER))).toBe('a\n');
  });
});

test('a bare repository is tidied from one of its worktrees', async () => {
  const [bare, main, spare] = ['bare.git', 'main', 'spare'].map((name) => path.join(repo.sandbox.root, name));
  repo.git('clone', '--quiet', '--bare', '.', bare);
  repo.sandbox.git(bare, 'worktree', 'add', '--quiet', main, 'main');
  repo.sandbox.git(bare, 'worktree', 'add', '--quiet', spare, 'done');
  repo.sandbox.setNow(Date.now() + 2 * DAY);
  await tidyAll(repo, undefined, { from: main });
  expect([repo.has(main), repo.has(spare), repo.branches(bare)]).toEqual([true, false, ['main']]);
});
