import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { harvest } from '@/harvest/run/harvest';
import { readTaskBoard } from '@/lib/tasks/overview/board';

import { Sandbox } from '../support/sandbox';
import { Workbench } from '../support/tasks';

let sandbox: Sandbox;
let repo: Workbench;
beforeEach(() => {
  sandbox = new Sandbox();
  sandbox.setNow('2026-03-03T09:00:00Z');
  repo = new Workbench(sandbox);
});

async function harvestOn(day: number) {
  sandbox.setNow(`2026-03-0${day}T09:00:00Z`);
  await harvest(sandbox.pantry);
}

async function weakenCheck(session: string) {
  await repo.start({ session });
  await repo.verify(session);
  await repo.start({ session, checks: ['true'] });
  await repo.verify(session);
}

test('a review after later commits leaves a task complete, and met at close', async () => {
  await repo.start({ checks: ['true'] });
  await repo.verify();
  await harvestOn(4);
  sandbox.write(path.join(repo.cwd, 'later.txt'), 'other work');
  sandbox.git(repo.cwd, 'add', 'later.txt');
  sandbox.git(repo.cwd, 'commit', '-m', 'Other work');
  expect(repo.task('review', '--session', 'A', '--by', 'B').status).toBe(0);
  await harvestOn(5);
  expect(repo.json('list')).toMatchObject([{ state: 'complete', delivery: 'met' }]);
});

test('reopen and accept leave the figures at close as they were', async () => {
  await repo.start({ session: 'stuck' });
  for (const hypothesis of [undefined, 'One', 'Two']) await repo.verify('stuck', hypothesis);
  await weakenCheck('weak');
  await harvestOn(4);
  expect(repo.task('reopen', '--session', 'stuck').status).toBe(0);
  expect(repo.task('accept', '--session', 'weak', '--yes').status).toBe(0);
  const figures = { met: 0, missed: 1, notVerified: 1 };
  expect((await readTaskBoard(sandbox.pantry)).total).toMatchObject(figures);
  await harvestOn(5);
  expect((await readTaskBoard(sandbox.pantry)).total).toMatchObject(figures);
});

test('with no checks and no changes, nothing is verified', async () => {
  await repo.start({ checks: [] });
  expect(repo.task('report').stdout).toMatch(/^NOT VERIFIED/);
});

test('the list says which tasks are set aside or stale', async () => {
  await repo.start({ goal: 'First' });
  await repo.start({ goal: 'Second', isNew: true });
  expect(repo.json('list')).toMatchObject([{ idle: null }, { idle: 'set aside' }]);
  sandbox.setNow('2026-03-09T09:00:00Z');
  expect(repo.task('list').stdout).toMatch(/stale +Second\n.*set aside +First/);
});

test('the resume prompt names the folder and branch, and its command runs as it stands', async () => {
  sandbox.git(repo.cwd, 'checkout', '-b', 'vouchers');
  await repo.start();
  const { resumePrompt } = repo.json<{ resumePrompt: string }>('handoff', '--session', 'A');
  expect(resumePrompt).toContain(`Work in ${repo.cwd}, on the branch vouchers.`);
  const command = `${/`(.+?)`/.exec(resumePrompt)?.[1]} --session B`;
  const ran = spawnSync(command, {
    shell: true,
    cwd: repo.cwd,
    env: sandbox.env as NodeJS.ProcessEnv,
    encoding: 'utf8',
  });
  expect(ran.stdout).toContain('from session A into B');
});

test("the shell of a harness with no hooks is not the owner's", async () => {
  await weakenCheck('A');
  const hookless = sandbox.pantry.harnesses.filter(({ wire }) => !wire);
  expect(hookless.every(({ shellMarkers }) => shellMarkers?.length)).toBe(true);
  for (const marker of hookless.flatMap(({ shellMarkers = [] }) => shellMarkers)) {
    const refused = sandbox.run(['task', 'accept', '--yes'], { cwd: repo.cwd, env: { [marker]: '1' } });
    expect(refused.stderr, marker).toContain('owner');
  }
  expect(repo.task('accept', '--yes').status).toBe(0);
});
