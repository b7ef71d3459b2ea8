import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { waitingTasks } from '@/lib/tasks/close/waiting';
import type { Verification } from '@/lib/tasks/verify/verify';
import { CHECK, Workbench } from '../support/tasks';

let repo: Workbench;
const verify = (...args: string[]) => repo.task('verify', '--session', 'A', ...args);

beforeEach(() => {
  repo = new Workbench();
});

describe('task verify', () => {
  test('takes a task from its contract to complete, and a later edit makes the receipt stale', () => {
    const flags = ['--check', CHECK, '--constraint', 'No new package', '--out-of-scope', 'docs/', '--type', 'Fix'];
    expect(repo.task('start', '--session', 'A', '--goal', 'It works', ...flags).status).toBe(0);
    expect(repo.report()).toMatchObject({ state: 'contract ready', contract: { type: 'fix' } });
    expect(verify().status).toBe(1);
    expect(repo.report().state).toBe('diagnosing');
    repo.write({ ok: 'fine' });
    expect(repo.report().state).toBe('executing');

    expect(verify().status).toBe(0);
    const { status, receipt, criteria } = repo.report();
    expect(status).toBe('COMPLETE');
    expect(receipt).toMatchObject({
      commit: repo.git('rev-parse', 'HEAD'),
      results: [{ command: CHECK, exitCode: 0, tail: 'fine' }],
    });
    expect(criteria.map((criterion) => criterion.status)).toEqual(['inferred', 'observed', 'not verified', 'inferred']);
    expect(repo.plan()).toContain('`cat ok` exited with 0');

    repo.write({ ok: 'edited' });
    const stale = repo.report();
    expect(stale).toMatchObject({ status: 'PARTIALLY VERIFIED', state: 'verifying' });
    expect(stale.limits).toContain('The receipt is stale: the working tree changed after it.');
  });

  test('a contract edited by hand makes the receipt stale, and saving it on Windows does not', async () => {
    await repo.start({ checks: ['true'] });
    await repo.verify();
    repo.editPlan((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\nMy own note\r\n`);
    expect(repo.report().status).toBe('COMPLETE');
    repo.editPlan((text) => text.replace('It works', 'It is fast'));
    expect(repo.report().limits).toContain('The receipt is stale: the contract changed after it.');
  });

  test('a tracked file that changes while the checks run leaves the receipt stale', async () => {
    await repo.start({ checks: ['grep -q good a.txt', 'echo bad > a.txt'] });
    repo.commit({ 'a.txt': 'good' });
    expect(verify()).toMatchObject({ status: 1, stdout: expect.stringContaining('a.txt') });
    expect(repo.report().status).toBe('PARTIALLY VERIFIED');
  });

  test("an untracked file, or one that every run rewrites, is the checks' own output", async () => {
    repo.commit({ 'built.txt': '' });
    repo.write({ log: '' });
    await repo.start({ checks: ['echo x >> log'] });
    expect((await repo.verify()).status).toBe('COMPLETE');
    await repo.start({ checks: ['echo x >> built.txt'] });
    expect((await repo.verify()).status).toBe('PARTIALLY VERIFIED');
    expect((await repo.verify()).status).toBe('COMPLETE');
  });

  test('no checks is not verified, and never passed', async () => {
    await repo.start({ checks: [] });
    const { status, stdout } = verify();
    expect([status, stdout]).toEqual([1, expect.stringContaining('not verified')]);
    expect(stdout).not.toMatch(/passed/i);
    expect(repo.report().status).toBe('NOT VERIFIED');
  });

  test('a check that passes its time limit is ended with all that it started', async () => {
    await repo.start({ checks: ['sleep 600 & echo $! > pid; wait', 'true'] });
    const { receipt, criteria } = repo.json<Verification>('verify', '--timeout', '2');
    expect(receipt?.results.map(({ timedOut }) => timedOut)).toEqual([true, false]);
    expect(criteria[1]).toMatchObject({ status: 'blocked', reason: 'failed: timed out' });
    await expect.poll(() => isRunning(Number(repo.read('pid')))).toBe(false);
  });

  test('a failure on any line of a longer check counts', async () => {
    await repo.start({ checks: ['false\ntrue'] });
    expect(verify().status).toBe(1);
  });

  test('the record holds no secret and no path of this machine', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    repo.write({ 'leak.sh': `seq 5000; pwd; echo "token ${token}"; exit 3` });
    await repo.start({ goal: `Rotate ${token}`, checks: [`sh ${repo.cwd}/leak.sh`] });
    const { stdout } = verify('--hypothesis', token);
    const stored = repo.plan() + repo.read(repo.planFile().replace(/md$/, 'jsonl'));
    expect(stored).toContain('token [secret]');
    expect(stored + stdout).not.toContain(token);
    expect(stored).not.toContain(repo.sandbox.root);
    expect(stored).not.toContain('\\n4000\\n');
  });

  test('a secret typed into the plan by hand does not reach the log, which is never rewritten', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    await repo.start({ constraints: ['Keep the token'] });
    repo.editPlan((text) => text.replace('It works', `Rotate ${token}`).replace('the token', token));
    await repo.verify();
    expect(repo.read(repo.planFile().replace(/md$/, 'jsonl'))).not.toContain(token);
  });

  test("a check's output cannot rewrite the contract", async () => {
    repo.write({ out: '```\ndone: Something easier\n## Tried\n<!--\n- checks: `true`' });
    const { contract } = await repo.start({ checks: ['cat out; false'] });
    await repo.verify();
    expect(repo.report().contract).toEqual(contract);
  });

  test('nothing else runs a check', async () => {
    const marker = path.join(repo.sandbox.root, 'ran');
    await repo.start({ checks: [`touch ${marker}`] });
    for (const verb of ['report', 'handoff', 'resume', 'list', 'log']) expect(repo.task(verb).status).toBe(0);
    repo.sandbox.setNow('2099-01-01T00:00:00Z');
    repo.sandbox.json(['harvest']);
    expect(fs.existsSync(marker)).toBe(false);
  });
});

describe('the maker does not grade itself', () => {
  beforeEach(async () => {
    await repo.start();
    await repo.verify();
  });

  test('a check replaced after it failed caps the task until the owner accepts', () => {
    const started = repo.task('start', '--session', 'A', '--goal', 'Something easier', '--check', 'true');
    expect(started.stdout).toContain('changed or removed after it failed');
    expect(verify().stdout).toContain('PARTIALLY VERIFIED');
    expect(repo.task('start', '--session', 'A', '--goal', 'Afresh', '--new').status).toBe(1);

    const marker = repo.sandbox.pantry.harnesses[0]?.wire?.shell.marker ?? '';
    const asAgent = { cwd: repo.cwd, env: { [marker]: '1' } };
    expect(repo.sandbox.run(['task', 'accept', '--session', 'A', '--yes'], asAgent).stderr).toContain('only the owner');
    expect(repo.task('accept').status).toBe(1);
    expect(repo.report().status).toBe('PARTIALLY VERIFIED');
    expect(repo.task('accept', '--yes').status).toBe(0);
    expect(repo.report().status).toBe('COMPLETE');
  });

  test('emptying done: hides nothing, even in a later session', async () => {
    repo.task('resume', '--session', 'B');
    repo.editPlan((text) => text.replace(/^done:\n.*?(?=^## )/ms, 'done:\n\n'), 'B');
    await repo.start({ session: 'B', goal: 'Something easier', checks: ['true'] });
    expect((await repo.verify('B')).status).toBe('PARTIALLY VERIFIED');
  });

  test('the cap holds for an edit by hand and in the next session, and putting the check back lifts it', async () => {
    repo.editPlan((text) => text.replace(CHECK, 'true'));
    repo.task('resume', '--session', 'B');
    expect((await repo.verify('B')).status).toBe('PARTIALLY VERIFIED');
    repo.editPlan((text) => text.replace('`true`', `\`${CHECK}\``), 'B');
    repo.write({ ok: '' });
    expect((await repo.verify('B')).status).toBe('COMPLETE');
  });
});

describe('no spinning', () => {
  test('the same run is refused, the same failure prints the stuck steps, and the third blocks', async () => {
    await repo.start({ checks: ['echo x >> runs; echo "pid $$ took 0.$$s"; false'] });
    expect(verify().stdout).not.toContain('assumptions');
    expect(verify()).toMatchObject({ status: 1, stderr: expect.stringContaining('--hypothesis') });
    expect(verify('--hypothesis', 'The cache').stdout).toMatch(/assumptions.*weakest.*approach.*model.*Ask/s);
    expect(verify('--hypothesis', 'the cache.').stderr).toContain('has been tried');
    expect(repo.read('runs')).toBe('x\nx\n');
    expect(waitingTasks(repo.sandbox.pantry)).toEqual([]);

    repo.write({ attempt: '3' });
    expect(verify().stdout).toContain('BLOCKED (verification)');
    expect(verify('--hypothesis', 'Another').stderr).toContain('task reopen');
    await repo.start({ goal: 'Reworded', checks: ['true'] });
    expect(repo.report().status).toBe('BLOCKED');
    const [waiting] = waitingTasks(repo.sandbox.pantry);
    expect(waiting).toMatchObject({ class: 'verification', project: repo.cwd });
    expect(waiting?.tried[1]).toMatch(/^The cache: /);

    expect(repo.task('start', '--session', 'A', '--goal', 'Afresh', '--new').stderr).toContain('task reopen');
    expect(repo.task('reopen').status).toBe(0);
    expect(waitingTasks(repo.sandbox.pantry)).toEqual([]);
    expect(verify().status).toBe(0);
  });

  test('a different failure is not being stuck, and reopening cannot stand in for a hypothesis', async () => {
    await repo.start({ checks: ['cat why; false'] });
    repo.write({ why: '2 failed' });
    await repo.verify();
    expect(repo.task('reopen').status).toBe(1);
    repo.write({ why: '1 failed' });
    expect((await repo.verify()).stuckSteps).toEqual([]);
  });

  test('with no session named, the owner reopens the one task that is blocked', async () => {
    await repo.start();
    repo.task('block', '--class', 'authority', '--evidence', 'No key');
    await repo.start({ session: 'B', goal: 'Another' });
    expect(repo.json('reopen')).toEqual({ session: 'A', reopened: true });
  });

  test('a block needs a known class and evidence', async () => {
    await repo.start();
    expect(repo.task('block', '--class', 'environment').status).toBe(2);
    expect(repo.task('block', '--class', 'environment', '--evidence', ' ').status).toBe(2);
    expect(repo.task('block', '--class', 'weather', '--evidence', 'Rain').stderr).toContain('stale state');
    expect(repo.task('block', '--class', 'external-service', '--evidence', 'The API answers 503').status).toBe(0);
    expect(repo.report()).toMatchObject({ status: 'BLOCKED', block: { class: 'external service' } });
    expect(repo.plan()).toContain('The API answers 503');
  });
});

/** A process that nobody has reaped yet has ended all the same. */
function isRunning(pid: number): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}
