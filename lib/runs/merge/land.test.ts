import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { CHECK, FIX, Workshop, WRONG } from '@/e2e/support/runs';
import { hideRealHarnesses } from '@/e2e/support/stand-in';
import { locateProject } from '@/lib/core/projects/locate';
import { visibleSessions } from '@/lib/history/sessions/visible';
import { loadLessons } from '@/lib/lessons/files/load';
import { decide } from '@/lib/signals/proposals/verdict';
import { beatOnce } from '../beat';
import { discardRun, landRun } from './land';

let shop: Workshop;
beforeEach(() => {
  shop = new Workshop();
  shop.cast([FIX]);
});
const learning = (text: string) =>
  `Done.\n${JSON.stringify({ lessons: [{ text, triggers: { files: ['total.txt'] } }] })}`;

it('merges beside uncommitted work, marks the proposal applied, and keeps only the lesson that passed', async () => {
  const { id } = await shop.propose('Reindex the zeppelin invoice');
  const { worker } = shop.cast([
    { ...WRONG, reply: learning('The total is 41') },
    { ...FIX, reply: learning('The total counts the header') },
  ]);
  const run = await shop.run(id, { checks: [CHECK] });
  const lessons = () => loadLessons(shop.pantry, locateProject(shop.project)).lessons;
  expect(worker.calls()[0]?.prompt).toContain('zeppelin');
  expect([lessons(), shop.proposals()[0]?.appliedAt]).toEqual([[], null]);

  shop.commit({ 'later.txt': 'x' });
  shop.sandbox.write(path.join(shop.project, 'README.md'), 'mine');
  expect(await landRun(shop.pantry, run)).toMatchObject({ landing: { commit: shop.git('rev-parse', 'main') } });
  expect(['total.txt', 'later.txt', 'README.md'].map((file) => shop.read(file))).toEqual(['42\n', 'x', 'mine']);
  expect(shop.git('log', '--all')).not.toContain('zeppelin');
  expect(lessons()).toMatchObject([{ text: 'The total counts the header', status: 'confirmed' }]);
  expect(await shop.harvest()).toMatchObject([{ status: 'accepted', appliedAt: expect.any(String), sessions: 3 }]);
  expect(visibleSessions(shop.pantry)).toHaveLength(3);
  expect([shop.items()[0]?.status, fs.existsSync(run.worktree)]).toEqual(['landed', false]);
  await expect(landRun(shop.pantry, run)).rejects.toThrow('already landed');
});

it('refuses from what git shows now, with every reason', async () => {
  const run = await shop.work({ checks: [] });
  shop.commit({ 'total.txt': '7\n' });
  shop.commit({ 'extra.txt': 'x\n'.repeat(4000) }, run.worktree);
  await expect(landRun(shop.pantry, run)).rejects.toThrow(
    /conflicts in total.txt.*was reviewed.*not known.*4,?002 lines/s,
  );
  expect(shop.read('total.txt')).toBe('7\n');
});

it('overwrites no uncommitted edit, and lands on the default branch while another is checked out', async () => {
  const run = await shop.work();
  shop.git('config', 'merge.autoStash', 'true');
  shop.sandbox.write(path.join(shop.project, 'total.txt'), 'mine');
  await expect(landRun(shop.pantry, run)).rejects.toThrow(/Nothing was merged.*total\.txt/);
  shop.git('switch', '--create', 'feature');
  await landRun(shop.pantry, run);
  expect([shop.read('total.txt'), shop.git('show', 'main:total.txt')]).toEqual(['mine', '42']);
});

it('opens a pull request through gh, and counts it as landed only once it is merged', async () => {
  const remote = path.join(shop.sandbox.root, 'remote.git');
  shop.git('init', '--quiet', '--bare', remote);
  shop.git('remote', 'add', 'origin', remote);
  const address = 'https://example.com/shop/pull/7';
  const gh = `#!/bin/sh\n[ "$2" = view ] && exec /bin/cat "$HOME/state"\necho "$@" > "$HOME/gh"\necho ${address}\n`;
  fs.writeFileSync(path.join(hideRealHarnesses(shop.sandbox), 'gh'), gh, { mode: 0o755 });
  const beatWith = (answer: string) => {
    fs.writeFileSync(path.join(shop.sandbox.userHome, 'state'), answer);
    return beatOnce(shop.pantry, { projects: [shop.project], all: [shop.project] }, true);
  };
  const statuses = () => [shop.runs()[0]?.status, shop.items()[0]?.status, shop.proposals()[0]?.appliedAt];
  const { id } = await shop.propose('Reindex the invoice');
  const run = await landRun(shop.pantry, await shop.run(id, { checks: [CHECK] }), { asPullRequest: true });
  expect(run).toMatchObject({ pullRequest: address, landing: null });
  expect(shop.read(path.join(shop.sandbox.userHome, 'gh'))).toContain(`pr create --base=main --head=${run.branch}`);
  expect(shop.sandbox.git(remote, 'show', `${run.branch}:total.txt`)).toBe('42');

  shop.sandbox.configure({ runs: { policy: { unattended: true, waitHours: 0 } } });
  expect((await beatWith('')).skipped).toMatchObject([{ reason: expect.stringContaining('did not say') }]);
  await beatWith('{"state":"OPEN","mergeCommit":null}');
  expect(statuses()).toEqual(['review', 'review', null]);
  shop.sandbox.configure({ runs: {} });
  await beatWith('{"state":"MERGED","mergeCommit":{"oid":"abc123"}}');
  expect(statuses()).toEqual(['landed', 'landed', expect.any(String)]);
  expect(shop.runs()[0]?.landing).toMatchObject({ commit: 'abc123', pullRequest: address, unattended: false });
  expect(shop.read('total.txt')).toBe('0\n');
});

it('counts a merge by hand whose branch is gone, and stays landed when git puts the old backlog back', async () => {
  const item = await shop.add();
  const before = shop.read(item.file);
  const run = await shop.run(item.id);
  shop.git('merge', '--quiet', run.branch);
  shop.git('worktree', 'remove', run.worktree);
  shop.git('branch', '--delete', run.branch);
  expect(await landRun(shop.pantry, run)).toMatchObject({ landing: { commit: shop.git('rev-parse', 'main') } });
  fs.writeFileSync(item.file, before);
  expect((await beatOnce(shop.pantry, { projects: [shop.project], all: [shop.project] }, false)).next).toBeNull();
});

it('does not land a change whose proposal was rejected meanwhile', async () => {
  const { id } = await shop.propose('Reindex the invoice');
  const run = await shop.run(id, { checks: [CHECK] });
  decide(shop.pantry, { id, verdict: 'reject' });
  await expect(landRun(shop.pantry, run)).rejects.toThrow('rejected its proposal');
  expect([shop.read('total.txt'), shop.proposals()[0]?.status]).toEqual(['0\n', 'rejected']);
});

it('discards without losing a commit or an edit', async () => {
  const run = await shop.work();
  shop.sandbox.write(path.join(run.worktree, 'tried.txt'), 'x');
  await discardRun(shop.pantry, run);
  expect([shop.git('branch', '--list', run.branch), fs.existsSync(run.worktree)]).toEqual(['', false]);
  expect(shop.git('diff', '--name-only', 'main', `refs/pantry-signals/runs/${run.id}`)).toBe('total.txt\ntried.txt');
  expect(shop.items()).toMatchObject([{ status: 'dropped', approved: false }]);
});

it("lands on a beat only by the owner's own config, and once it is old enough", async () => {
  shop.commit({ '.pantry-signals.json': '{"runs":{"policy":{"unattended":true,"waitHours":0}}}' });
  const run = await shop.work();
  const beat = async (hours: number) => {
    shop.goTo(hours / 24);
    return (await beatOnce(shop.pantry, { projects: [shop.project], all: [shop.project] }, true)).lands;
  };
  expect(await beat(3)).toEqual([]);
  shop.sandbox.configure({ runs: { policy: { unattended: true } } });
  expect([await beat(1.9), await beat(2)]).toEqual([[], [run.id]]);
  expect(shop.read('total.txt')).toBe('42\n');
});
