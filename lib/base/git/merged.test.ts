import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { findMerged, isMerged } from './merged';

let repo: Repository;
const merged = (name = 'work') => isMerged(repo, `refs/heads/${name}`, 'main');

/** Twenty numbered lines, some of them replaced. */
function page(edits: Record<number, string> = {}): { 'page.txt': string } {
  return { 'page.txt': Array.from({ length: 20 }, (_, line) => `${edits[line] ?? `line ${line}`}\n`).join('') };
}

beforeEach(() => {
  repo = new Repository();
  repo.commit(page());
});

describe('merged', () => {
  test('by a merge commit', async () => {
    repo.merged('work');
    expect(await merged()).toBe(true);
  });

  test('by a squash, though main rewrote the same lines afterwards', async () => {
    repo.branch('work', page({ 3: 'one' }), { 'ü b.bin': Buffer.from([0, 1, 2]) });
    repo.squash('work');
    repo.commit(page({ 3: 'rewritten' }));
    expect(await merged()).toBe(true);
  });

  test('by a squash onto a main that had changed nearby lines', async () => {
    repo.branch('work', page({ 10: 'one' }), page({ 10: 'one', 15: 'two' }));
    repo.commit(page({ 0: 'more\nlines', 8: 'near' }));
    repo.squash('work');
    expect(await merged()).toBe(true);
  });

  test('by a squash, after main was merged into the branch', async () => {
    repo.branch('work', page({ 10: 'one' }));
    repo.commit(page({ 2: 'main' }));
    repo.git('switch', '--quiet', 'work');
    repo.git('merge', '--quiet', '--no-edit', 'main');
    repo.branch('work', { 'b.txt': 'b' });
    repo.squash('work');
    expect(await merged()).toBe(true);
  });

  test('by a rebase', async () => {
    const tip = repo.branch('work', page({ 10: 'one' }), { 'b.txt': 'b' });
    repo.commit(page({ 2: 'main' }));
    repo.git('cherry-pick', 'main..work');
    const commit = repo.git('rev-parse', 'main');
    expect((await findMerged(repo, commit, [tip])).get(tip)).toEqual({ merged: true, how: 'rebase', commit });
  });

  test('by two squashes', async () => {
    repo.branch('work', { 'a.txt': 'a' }, { 'b.txt': 'b' });
    repo.squash('work');
    repo.branch('work', { 'c.txt': 'c' }, { 'd.txt': 'd' });
    repo.squash('work');
    expect(await merged()).toBe(true);
  });
});

describe('not merged', () => {
  const squashed = { ...page({ 3: 'if x:\n  run()' }), 'a.bin': Buffer.from([0, 1]), 'a.txt': Buffer.from([0xe9]) };

  test.each([
    ['a new file', [{ 'later.txt': 'later' }]],
    ['a change of white space alone', [page({ 3: 'if x:\nrun()' })]],
    ['a change to a binary file', [{ 'a.bin': Buffer.from([0, 2]) }]],
    ['a change to a byte that is not UTF-8', [{ 'a.txt': Buffer.from([0xe8]) }]],
    ['the deletion of a file that it had added', [{ 'a.txt': null }]],
    ['a commit and its revert', [{ 'idea.txt': 'idea' }, { 'idea.txt': null }]],
    ['an empty commit', [{}]],
  ])('with %s after its squash', async (_, later) => {
    repo.branch('work', squashed, { 'b.txt': 'b' });
    repo.squash('work');
    expect(await merged()).toBe(true);
    repo.branch('work', ...later);
    expect(await merged()).toBe(false);
  });

  test('with a change of mode after its squash', async () => {
    repo.branch('work', page({ 3: 'one' }));
    repo.squash('work');
    repo.git('switch', '--quiet', 'work');
    fs.chmodSync(path.join(repo.cwd, 'page.txt'), 0o755);
    repo.branch('work', {});
    expect(await merged()).toBe(false);
  });

  test('when main added the same line in another place', async () => {
    repo.branch('work', page({ 3: 'line 3\nreturn' }));
    repo.commit(page({ 15: 'line 15\nreturn' }));
    expect(await merged()).toBe(false);
  });

  test('when only its last commit was picked', async () => {
    repo.branch('work', { 'a.txt': 'a' }, { 'b.txt': 'b' });
    repo.git('cherry-pick', 'work');
    expect(await merged()).toBe(false);
  });

  test('when a commit in its middle, which only takes something back, was not picked', async () => {
    repo.branch('work', { 'a.txt': 'a', 'b.txt': 'b' }, { 'b.txt': null }, { 'c.txt': 'c' });
    repo.commit(page({ 2: 'main' }));
    repo.git('cherry-pick', 'work~2', 'work');
    expect(await merged()).toBe(false);
  });

  test('when it makes a change again that main once had and reverted', async () => {
    const older = repo.branch('older', { 'old.txt': 'old' });
    repo.commit(page({ 3: 'again' }));
    const base = repo.commit(page());
    const tip = repo.branch('work', page({ 3: 'again' }));
    expect((await findMerged(repo, base, [older, tip])).get(tip)).toEqual({ merged: false, ahead: 1 });
  });

  test.each([
    ['squash', () => repo.squash('work'), 'main'],
    ['rebase', () => repo.git('cherry-pick', 'main..work'), 'main^'],
  ])('while main has reverted its %s', async (_, merge, reverted) => {
    repo.branch('work', page({ 10: 'one' }), { 'b.txt': 'b' });
    repo.commit({ 'main.txt': 'main' });
    merge();
    const commit = repo.git('rev-parse', reverted);
    repo.commit(page({ 0: 'more\nlines', 10: 'one' }));
    repo.git('revert', '--no-edit', commit);
    expect(await merged()).toBe(false);
    repo.git('revert', '--no-edit', 'main');
    expect(await merged()).toBe(true);
  });

  test('when its commits cancel out', async () => {
    repo.branch('work', { 'idea.txt': 'idea' }, { 'idea.txt': null });
    repo.commit({});
    expect(await merged()).toBe(false);
  });

  test('when it shares no history with main, or does not exist', async () => {
    repo.git('checkout', '--quiet', '--orphan', 'work');
    repo.commit({});
    expect([await merged(), await merged('gone')]).toEqual([false, false]);
  });
});
