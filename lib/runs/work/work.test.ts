import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { CHECK, FIX, verdict, Workshop, WRONG } from '@/e2e/support/runs';
import { standIn } from '@/e2e/support/stand-in';
import { filesUnder } from '@/e2e/support/timeline';
import { locateProject } from '@/lib/core/projects/locate';
import { addLesson } from '@/lib/lessons/add/add';
import { forget } from '@/lib/setup/forget/forget';
import { reportRun } from '../report';
import { readBudget } from '../state/budget';
import { stopRun } from '../state/lease';
import type { Run } from '../state/run';

let shop: Workshop;
beforeEach(() => {
  shop = new Workshop();
});
const failures = ({ attempts }: Run) => attempts.map(({ failure }) => failure?.kind ?? null);

it("passes first time in a worktree of its own, and runs none of the repository's hooks", async () => {
  for (const hook of ['pre-commit', 'post-checkout'])
    fs.writeFileSync(path.join(shop.project, '.git/hooks', hook), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  shop.sandbox.write(path.join(shop.project, 'total.txt'), 'mine\n');
  const before = [shop.git('rev-parse', 'HEAD'), filesUnder(shop.project)];
  const { worker, critic } = shop.cast([FIX]);
  const run = await shop.work({ checks: [CHECK, 'echo x > left.log'] });

  expect(run).toMatchObject({ status: 'review', attempts: [{ results: [{ exitCode: 0 }, { exitCode: 0 }] }] });
  expect(run.attempts[0]?.verdict).toMatchObject({ commit: shop.git('rev-parse', run.branch), independent: true });
  expect([shop.git('rev-parse', 'HEAD'), filesUnder(shop.project)]).toEqual(before);
  expect(worker.calls()).toMatchObject([{ cwd: run.worktree, args: expect.arrayContaining(['acceptEdits']) }]);
  expect(critic.calls()).toMatchObject([{ args: expect.arrayContaining(['read-only']) }]);
  expect(critic.calls()[0]?.prompt).toMatch(/three likeliest[\s\S]*\+42/);
  expect(critic.calls()[0]?.prompt).not.toContain('I set the total');
  expect(critic.calls()[0]?.files).not.toContain('left.log');
  expect(await reportRun(shop.pantry, run)).toMatchObject({ files: [{ file: 'total.txt' }], refusals: [] });
  expect(shop.items()).toMatchObject([{ status: 'review', attempts: 1 }]);
  await expect(shop.run(run.item)).rejects.toThrow('waits for your review');
});

it('passes after a blocker, which the next attempt is told', async () => {
  const { worker, critic } = shop.cast([FIX, { writes: { 'NOTES.md': 'Why 42\n' } }], [verdict('Say why.'), verdict()]);
  const run = await shop.work();
  expect([run.status, failures(run)]).toEqual(['review', ['blocker', null]]);
  expect(worker.calls()[1]?.prompt).toMatch(/I set the total[\s\S]*Say why\./);
  expect(critic.calls()[1]?.prompt).toContain('Say why.');
});

it('is blocked after three, whatever the agent says, having moved up a tier and been told a lesson', async () => {
  shop.sandbox.configure({ runs: { tiers: { 'claude-code': ['small', 'large'] } } });
  addLesson(shop.pantry, locateProject(shop.project), { text: 'Count again', triggers: { errors: ['expected 42'] } });
  const { worker, critic } = shop.cast([WRONG]);
  const run = await shop.run((await shop.add()).id, { model: 'small' });
  expect(run).toMatchObject({ status: 'blocked', question: expect.stringMatching(/^Is the check right.*\?$/) });
  expect(run.reason).toContain('Attempt 3: The check "node check.cjs" exited with 1.');
  expect(worker.calls().map(({ args }) => args.find((arg) => arg.startsWith('--model='))?.slice(8))).toEqual([
    ...['small', 'small', 'large'],
  ]);
  expect(worker.calls().map(({ prompt }) => /Count again[\s\S]*found 41/.test(prompt))).toEqual([false, true, true]);
  expect(critic.calls()).toEqual([]);
  expect(shop.items()).toMatchObject([{ status: 'blocked', attempts: 3 }]);

  const again = shop.cast([FIX]);
  expect(await shop.run(run.item)).toMatchObject({ status: 'review' });
  expect(again.worker.calls()[0]?.prompt).toContain('found 41');
  expect(shop.git('show', `refs/pantry-signals/runs/${run.id}:total.txt`)).toBe('41');
});

it('fails a changed check and a change out of scope, and puts them back', async () => {
  const scripts = (test: string) => JSON.stringify({ scripts: { test, inner: CHECK } });
  shop.commit({ 'package.json': scripts('npm run inner') });
  shop.cast([{ writes: { 'package.json': scripts('true'), 'check.cjs': '' } }, { writes: { 'x/y': '' } }, FIX]);
  const run = await shop.work({ checks: ['npm test'], scope: ['*.txt', '*.json', '*.cjs'] });
  expect(failures(run)).toEqual(['changed-check', 'scope', null]);
  expect(run.attempts[0]?.failure?.message).toMatch(/check\.cjs.*package\.json/);
  expect(shop.git('diff', '--name-only', 'main', run.branch)).toBe('total.txt');
});

it('lets a check change if the scope names its file, and lets no ignored file pass one', async () => {
  shop.commit({ '.gitignore': 'built\n' });
  shop.cast([{ writes: { 'check.cjs': '', built: '' } }]);
  const run = await shop.work({ checks: [CHECK, 'test -f built'], scope: ['check.cjs'] });
  expect(run.attempts[0]?.results?.map(({ exitCode }) => exitCode)).toEqual([0, 1]);
});

it.each(['not-logged-in', 'rate-limited'] as const)('spends no attempt and no budget when %s', async (plays) => {
  shop.cast([{ plays }]);
  const stopped = await shop.work();
  expect(stopped).toMatchObject({ status: 'stopped', attempts: [] });
  expect(shop.items()).toMatchObject([{ status: 'ready', attempts: 0, approved: true }]);
  expect(readBudget(shop.pantry).used.runs).toBe(0);

  shop.cast([FIX, { plays }], [{ plays }]);
  expect(await shop.run(stopped.item)).toMatchObject({ status: 'stopped', attempts: [{ verdict: null }] });
  const { worker } = shop.cast([WRONG]);
  expect(await shop.run(stopped.item)).toMatchObject({ id: stopped.id, status: 'review', attempts: [{}] });
  expect(worker.calls()).toEqual([]);
});

it('never takes an unreadable verdict for a pass, and says when the critic is not independent', async () => {
  standIn(shop.sandbox, 'claude-code', [FIX, { reply: 'Fine by me.' }, { reply: '{"notes": []}' }, verdict()]);
  const run = await shop.work();
  expect(run).toMatchObject({ status: 'stopped', reason: expect.stringContaining('no verdict') });
  expect(await shop.run(run.item)).toMatchObject({ status: 'review', attempts: [{ verdict: { independent: false } }] });
});

it('stops on request, keeps the work, and is then left alone by beat', async () => {
  shop.cast([{ ...FIX, plays: 'stopped' }]);
  const working = shop.work();
  const written = () => shop.runs().some(({ worktree }) => filesUnder(worktree)['total.txt'] === '42\n');
  await expect.poll(written, { timeout: 60_000 }).toBe(true);
  await Promise.all(shop.runs().map((run) => stopRun(shop.pantry, run)));
  const run = await working;
  expect(run).toMatchObject({ status: 'stopped', attempts: [] });
  expect(shop.git('show', `${run.branch}:total.txt`)).toBe('42');
  expect(shop.items()).toMatchObject([{ status: 'ready', approved: false }]);
});

it('stores no secret that an agent or a check prints, and is forgotten with its project', async () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  shop.sandbox.env.LEAK = token;
  const { critic } = shop.cast([{ ...FIX, reply: `Use ${token}` }], [verdict(`It prints ${token}`), verdict()]);
  const run = await shop.work({ checks: ['echo "$LEAK"'] });
  const stored = () => JSON.stringify(filesUnder(shop.sandbox.home));
  expect(stored()).toContain('It prints [secret]');
  expect(stored() + critic.calls()[0]?.prompt).not.toContain(token);
  await forget(shop.pantry, { project: shop.project });
  expect(stored()).not.toMatch(/total/);
  expect(shop.git('show', `${run.branch}:total.txt`)).toBe('42');
});
