import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { list, namesOf, tidyAll } from '@/e2e/support/tidying';

let repo: Repository;
const stateOf = async () => (await list(repo)).check.state;

/** Someone else pushes a commit that this repository has never seen. */
function pushFromElsewhere(): void {
  const clone = path.join(repo.sandbox.root, 'clone');
  repo.git('clone', '--quiet', repo.remote, clone);
  repo.commit({ 'theirs.txt': 'theirs' }, clone);
  repo.sandbox.git(clone, 'push', '--quiet');
}

beforeEach(() => {
  repo = new Repository();
});

test('having no remote is fine, and is said', async () => {
  expect(await list(repo)).toMatchObject({ stopped: null, check: { message: expect.stringContaining('no remote') } });
});

test('a main that matches its remote is up to date', async () => {
  repo.publish();
  expect(await stateOf()).toBe('up-to-date');
});

test.each(['package.json', 'notes.txt', 'plans/roadmap.md'])('an uncommitted %s stops the run', async (file) => {
  repo.merged('done');
  repo.git('config', 'status.showUntrackedFiles', 'no');
  repo.write({ [file]: 'work' });
  const report = await tidyAll(repo);
  expect(report).toMatchObject({ check: { state: 'dirty' }, stopped: expect.stringContaining(file), items: [] });
  expect(repo.branches()).toContain('done');
});

test("the record's own files, and a worktree inside the checkout, are not dirt", async () => {
  repo.worktree('inner', path.join(repo.cwd, 'trees', 'inner'));
  repo.write({ 'signals/2026-01-01-abc.jsonl': '{}\n', 'plans/chat-2026-01-01-abc.md': 'plan' });
  expect((await list(repo)).stopped).toBeNull();
});

test('behind is found by asking the remote, and no ref moves', async () => {
  repo.publish();
  pushFromElsewhere();
  const refs = repo.git('for-each-ref');
  expect((await list(repo)).stopped).toMatch(/1 commit behind origin\/main.*git pull/);
  expect(repo.git('for-each-ref')).toBe(refs);
});

test('ahead and diverged are told apart', async () => {
  repo.publish().commit({ 'mine.txt': 'mine' });
  expect(await stateOf()).toBe('ahead');
  pushFromElsewhere();
  expect(await stateOf()).toBe('diverged');
});

test('a rebase in progress is not mistaken for dirt', async () => {
  repo.branch('other', { 'a.txt': 'theirs' });
  repo.commit({ 'a.txt': 'ours' });
  expect(() => repo.git('rebase', 'other')).toThrow();
  expect(await list(repo)).toMatchObject({
    check: { state: 'mid-rebase' },
    stopped: expect.stringContaining('--abort'),
  });
});

test('an unreachable remote is unknown, not up to date', async () => {
  fs.rmSync(repo.publish().remote, { recursive: true });
  expect(await list(repo)).toMatchObject({
    check: { state: 'unreachable' },
    stopped: expect.stringContaining('unknown'),
  });
});

test('a remote that wants a password is not given the chance to ask', async () => {
  const server = http.createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end());
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const asker = repo.sandbox.write('ask.sh', '#!/bin/sh\ntouch "$0.asked"\n');
  fs.chmodSync(asker, 0o755);
  repo.git('config', 'core.askPass', asker);
  repo.git('remote', 'add', 'origin', `http://127.0.0.1:${(server.address() as AddressInfo).port}/app.git`);
  expect(await stateOf()).toBe('unreachable');
  expect(repo.has(`${asker}.asked`)).toBe(false);
});

test("the remote's word decides which branch is the default", async () => {
  repo.publish().branch('next', { 'a.txt': 'a' });
  repo.git('push', '--quiet', 'origin', 'next');
  repo.sandbox.git(repo.remote, 'symbolic-ref', 'HEAD', 'refs/heads/next');
  expect((await list(repo)).check.message).toBe('next is clean and up to date with origin/next.');
});

test('with no remote and no usual name, the default is the branch that the repository began on', async () => {
  const folder = path.join(repo.sandbox.root, 'odd');
  repo.git('init', '--quiet', '--initial-branch=stable', folder);
  repo.commit({ 'a.txt': 'a' }, folder);
  repo.sandbox.git(folder, 'branch', 'done');
  repo.sandbox.git(folder, 'switch', '--quiet', '--create', 'feature');
  repo.commit({ 'b.txt': 'b' }, folder);
  expect(namesOf((await list(repo, { from: folder })).items)).toEqual(['done']);
});

test('a default branch with no usual name is still found after it was renamed', async () => {
  repo.git('switch', '--quiet', '--create', 'feature');
  repo.commit({ 'b.txt': 'b' });
  repo.git('branch', '--move', 'main', 'stable');
  expect(await list(repo)).toMatchObject({ items: [], check: { message: expect.stringMatching(/^stable /) } });
});

test("git's variables cannot point it at another repository", async () => {
  const other = new Repository(repo.sandbox, 'other');
  other.merged('theirs');
  repo.env.GIT_DIR = path.join(other.cwd, '.git');
  expect(await list(repo)).toMatchObject({ stopped: null, items: [] });
});

test('a folder outside git, and a repository with no commit, stop with a reason', async () => {
  const from = repo.sandbox.userHome;
  expect((await list(repo, { from })).check.state).toBe('not-a-repository');
  repo.git('init', '--quiet', from);
  fs.rmSync(repo.sandbox.home, { recursive: true, force: true });
  expect((await list(repo, { from })).check.state).toBe('no-default-branch');
});
