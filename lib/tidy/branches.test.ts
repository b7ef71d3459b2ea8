import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { list, namesOf, tidyAll, whyKept, whyRefused } from '@/e2e/support/tidying';
import { pushWithLease } from '@/lib/base/git/remote';
import { readHistory } from './history';
import { restoreBranch } from './restore';

let repo: Repository;
const restore = (name: string) => restoreBranch(repo.sandbox.pantry, repo.cwd, name);

function hook(gitDir: string, name: string, script: string): void {
  fs.chmodSync(repo.sandbox.write(path.join(gitDir, 'hooks', name), `#!/bin/sh\n${script}\n`), 0o755);
}

beforeEach(() => {
  repo = new Repository();
});

describe('a local branch', () => {
  test('goes if it is merged or squashed, and stays if it has commits after that', async () => {
    repo.merged('merged');
    for (const name of ['squashed', 'continued']) {
      repo.branch(name, { [`${name}.txt`]: 'one' }, { [`${name}.txt`]: 'two' });
      repo.squash(name);
    }
    repo.branch('continued', { 'later.txt': 'later' });
    expect(whyKept(await tidyAll(repo), 'continued')).toMatch(/^Not merged/);
    expect(repo.branches()).toEqual(['continued', 'main']);
  });

  test('stays when its upstream has merely vanished', async () => {
    repo.publish().branch('orphan', { 'a.txt': 'a' });
    repo.git('push', '--quiet', '--set-upstream', 'origin', 'orphan');
    repo.git('push', '--quiet', '--delete', 'origin', 'orphan');
    expect((await list(repo)).items).toEqual([]);
  });

  test('is never listed if it is the default, current, protected or an alias', async () => {
    repo.commit({ '.pantry-signals.json': '{ "tidy": { "protected": ["keep/*"] } }' });
    for (const name of ['current', 'develop', 'release/1.0', 'keep/this/one', 'keeper']) repo.git('branch', name);
    repo.git('symbolic-ref', 'refs/heads/alias', 'refs/heads/main');
    repo.publish().git('push', '--quiet', 'origin', 'current', 'develop', 'keep/this/one');
    repo.git('switch', '--quiet', 'current');
    expect(namesOf((await list(repo)).items)).toEqual(['keeper']);
  });

  test('stays while a worktree bisects it', async () => {
    const folder = repo.worktree('busy');
    repo.sandbox.git(folder, 'bisect', 'start');
    repo.sandbox.git(folder, 'checkout', '--quiet', '--detach');
    const report = await list(repo);
    expect([whyKept(report, 'busy'), whyKept(report, folder)]).toEqual([
      expect.stringContaining('bisected'),
      expect.stringContaining('middle of a bisect'),
    ]);
  });

  test('is not confused with a tag of its name', async () => {
    repo.git('tag', 'twin');
    repo.branch('twin', { 'a.txt': 'a' });
    expect((await list(repo)).items).toEqual([]);
  });

  test('may have a name that a shell or an option parser would act on', async () => {
    for (const name of ['$(date>ran);x', '--force', "it's/ü"]) repo.git('update-ref', `refs/heads/${name}`, 'main');
    await tidyAll(repo);
    expect([repo.branches(), repo.has('ran')]).toEqual([['main'], false]);
    await restore('--force');
    expect(repo.branches()).toContain('--force');
  });

  test.each<[string, () => unknown, RegExp]>([
    ['gets a commit', () => repo.branch('done', { 'new.txt': 'new' }), /has moved/],
    ['is checked out', () => repo.worktree('done'), /checked out/],
    ['is dropped from main', () => repo.git('reset', '--quiet', '--hard', 'main^'), /no longer merged/],
    ['is protected', () => repo.write({ '.pantry-signals.json': '{"tidy":{"protected":["done"]}}' }), /protected/],
  ])('is refused if it %s after the listing, and the rest goes on', async (_, meanwhile, reason) => {
    repo.merged('other');
    repo.merged('done');
    expect(whyRefused(await tidyAll(repo, meanwhile), 'done')).toMatch(reason);
    expect(repo.branches()).toEqual(['done', 'main']);
  });

  test('is refused by git itself if it moves after the last check', async () => {
    const newer = repo.branch('newer', { 'new.txt': 'new' });
    repo.branch('done', { 'a.txt': 'a' });
    repo.squash('done');
    // Pinning its commits is the last thing that happens before the deletion.
    const move = `grep -q pantry-signals && echo ${newer} > .git/refs/heads/done; exit 0`;
    hook(path.join(repo.cwd, '.git'), 'reference-transaction', move);
    expect(whyRefused(await tidyAll(repo), 'done')).toContain('expected');
    expect(repo.git('rev-parse', 'done')).toBe(newer);
  });
});

describe('a merged branch starts unticked', () => {
  const unticked = async () => namesOf((await list(repo, { remote: true })).items.filter(({ ticked }) => !ticked));

  test('if it has no commits of its own, unlike one that was fast-forwarded', async () => {
    repo.git('branch', 'idea');
    repo.branch('forwarded', { 'a.txt': 'a' });
    repo.git('merge', '--quiet', '--ff-only', 'forwarded');
    repo.merged('done');
    repo.git('branch', 'follow-up', 'done');
    repo.publish().git('push', '--quiet', 'origin', 'idea', 'done');
    expect(await unticked()).toEqual(['follow-up', 'idea', 'origin/idea']);
  });

  test('if its name is long-lived, and so does its worktree', async () => {
    for (const name of ['2.x', 'prod', 'qa', 'stable', 'qa-fixes', 'test/login']) repo.merged(name);
    expect([repo.worktree('prod'), '2.x', 'prod', 'qa', 'stable']).toEqual(await unticked());
  });

  test('if its history or a pipeline shows that it lives on', async () => {
    repo.commit({ '.github/workflows/ship.yml': 'on:\n  push:\n    branches:\n      - blue\njobs:\n  done: {}\n' });
    for (const name of ['blue', 'twice', 'done']) repo.merged(name);
    repo.branch('twice', { 'again.txt': '' });
    repo.branch('part', { 'part.txt': '' });
    repo.git('switch', '--quiet', '--create', 'gathers');
    repo.git('merge', '--quiet', '--no-ff', '--no-edit', 'part');
    repo.git('switch', '--quiet', 'main');
    for (const name of ['twice', 'gathers']) repo.git('merge', '--quiet', '--no-ff', '--no-edit', name);
    expect(await unticked()).toEqual(['blue', 'gathers', 'twice']);
  });
});

describe('a remote branch', () => {
  let tip: string;
  let newer: string;
  const moveThere = (name: string, to: string) => repo.sandbox.git(repo.remote, 'update-ref', `refs/heads/${name}`, to);

  beforeEach(() => {
    tip = repo.merged('done');
    newer = repo.branch('open', { 'open.txt': 'open' });
    repo.publish().git('push', '--quiet', 'origin', 'done', 'open');
  });

  test('starts unticked, goes when approved, and can be restored', async () => {
    expect((await list(repo)).items).toMatchObject([{ name: 'done' }, { name: 'origin/done', ticked: false }]);
    await tidyAll(repo);
    expect(repo.branches(repo.remote)).toEqual(['main', 'open']);
    await restore('origin/done');
    expect(repo.sandbox.git(repo.remote, 'rev-parse', 'done')).toBe(tip);
  });

  test('is judged as it is on the remote, not by a stale tracking ref', async () => {
    moveThere('done', repo.sandbox.git(repo.remote, 'commit-tree', '-p', tip, '-m', 'Theirs', `${newer}^{tree}`));
    expect(whyKept(await list(repo), 'origin/done')).toContain('never fetched');
  });

  test('stays while its local branch has more work', async () => {
    repo.branch('done', { 'more.txt': 'more' });
    expect((await list(repo)).items).toEqual([]);
  });

  test('is refused if someone pushes to it after the listing', async () => {
    expect(whyRefused(await tidyAll(repo, () => moveThere('done', newer)), 'origin/done')).toContain('has moved');
    expect(repo.sandbox.git(repo.remote, 'rev-parse', 'done')).toBe(newer);
  });

  test('is refused if main was rewritten there after the listing', async () => {
    expect(whyRefused(await tidyAll(repo, () => moveThere('main', 'main^')), 'origin/done')).toContain('no longer');
  });

  test('is held by its lease, whatever the tracking ref says', async () => {
    moveThere('done', newer);
    repo.git('fetch', '--quiet');
    await expect(pushWithLease(repo, 'origin', 'done', { from: tip, to: '' })).rejects.toThrow('has changed');
  });

  test("is reported with the server's refusal", async () => {
    hook(repo.remote, 'pre-receive', 'exit 1');
    expect(whyRefused(await tidyAll(repo), 'origin/done')).toContain('hook declined');
  });
});

describe('the history', () => {
  test('holds the commit of a squashed branch, which a restore finds even after git gc', async () => {
    const abandoned = repo.branch('done', { 'idea.txt': 'idea' });
    repo.git('branch', '--force', 'done', 'main');
    const commit = repo.branch('done', { 'a.txt': 'a' }, { 'b.txt': 'b' });
    repo.squash('done');
    await tidyAll(repo);
    expect(readHistory(repo.sandbox.pantry).runs[0]?.results).toMatchObject([{ commit, restorable: true }]);
    expect(repo.git('rev-list', '--all')).not.toContain(commit);

    repo.git('reflog', 'expire', '--expire=now', 'HEAD');
    repo.git('gc', '--quiet', '--prune=now');
    await restore('done');
    expect([repo.git('rev-parse', 'done'), repo.git('cat-file', '-t', abandoned)]).toEqual([commit, 'commit']);
    expect(readHistory(repo.sandbox.pantry).runs[0]?.results).toMatchObject([{ outcome: 'restored' }]);
  });

  test('never restores over a new branch of the same name', async () => {
    repo.merged('done');
    await tidyAll(repo);
    const commit = repo.branch('done', { 'new.txt': 'new' });
    await expect(restore('done')).rejects.toThrow('exists again');
    expect(repo.git('rev-parse', 'done')).toBe(commit);
  });

  test('must be writable, or nothing is deleted', async () => {
    repo.merged('done');
    const log = path.join(repo.sandbox.home, 'tidy.jsonl');
    const breakLog = () => [fs.rmSync(log), fs.mkdirSync(log)];
    await expect(tidyAll(repo, breakLog)).rejects.toThrow();
    expect(repo.branches()).toContain('done');
  });

  test('of a newer release is left untouched', async () => {
    const log = repo.sandbox.write(path.join(repo.sandbox.home, 'tidy.jsonl'), '{"v":99}\n');
    await expect(tidyAll(repo)).rejects.toThrow('newer');
    expect(repo.read(log)).toBe('{"v":99}\n');
  });
});
