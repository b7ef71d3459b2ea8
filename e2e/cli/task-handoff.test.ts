import { beforeEach, describe, expect, test } from 'vitest';
import { hasDone } from '@/lib/tasks/contract/plan-file';
import type { Resumed } from '@/lib/tasks/handoff/resume';
import { Workbench } from '../support/tasks';

let repo: Workbench;
const resume = (...args: string[]) => repo.json<Resumed>('resume', ...args);

beforeEach(() => {
  repo = new Workbench();
});

describe('handoff and resume', () => {
  test('a handoff states the facts and one next step, and only ever adds to what was tried', async () => {
    await repo.start();
    await repo.verify();
    repo.task('handoff', '--next', 'Step one', '--tried', 'Retrying: no change', '--guess', 'It is DNS');
    repo.editPlan((text) => `${text}A line of my own\n`);
    repo.task('handoff', '--next', 'Step two', '--tried', 'A proxy: refused', '--fact', 'It is DNS', '--guess', 'IPv6');

    const plan = repo.plan();
    expect(plan).toContain(`Branch \`main\`, commit \`${repo.git('rev-parse', 'HEAD')}\``);
    expect(plan).toContain('- Next step: Step two\n- Confirmed facts:\n  - It is DNS\n- Guesses:\n  - IPv6\n');
    expect(plan).not.toContain('Step one');
    expect(plan).toMatch(
      /1\. cat ok exited with 1 \(.*No such file.*\)\n2\. Retrying: no change\n3\. A proxy: refused/,
    );
    expect(plan).toContain('A line of my own');
  });

  test('a resume opens the gate of the new session, which inherits the failures too', async () => {
    const { contract } = await repo.start({ constraints: ['No new package'] });
    await repo.verify();
    repo.task('handoff', '--next', 'Create the file');
    expect(resume('--session', 'B')).toMatchObject({ from: 'A', mismatches: [], contract, next: 'Create the file' });
    expect(hasDone(repo.sandbox.pantry, repo.location, 'B')).toBe(true);
    expect(repo.task('verify', '--session', 'B').stderr).toContain('Nothing has changed');
    expect(repo.report('B').sessions).toEqual(['A', 'B']);
  });

  test('a new goal in the old session leaves the task with the session that took it up', async () => {
    await repo.start();
    await repo.verify();
    expect(resume('--session', 'B').earlierPlan).toBe(repo.planFile('A'));
    expect((await repo.start({ goal: 'Something else', checks: ['true'] })).warnings).toEqual([]);
    expect((await repo.verify()).status).toBe('COMPLETE');
    expect(repo.report('B')).toMatchObject({ state: 'diagnosing', contract: { goal: 'It works' } });
  });

  test('a session is told when a new goal replaces the task that it handed off', async () => {
    await repo.start();
    repo.task('handoff');
    expect((await repo.start({ goal: 'Something else' })).warnings.join()).toContain('unfinished task "It works"');
  });

  test('resuming another task is no way round the cap on a weakened check', async () => {
    await repo.start({ session: 'B', goal: 'Another' });
    await repo.start();
    await repo.verify();
    await repo.start({ checks: ['true'] });
    await repo.verify();
    expect(repo.task('resume', '--session', 'A', '--from', 'B').status).toBe(1);
  });

  test('a resume names each mismatch', async () => {
    await repo.start({ checks: ['true'] });
    await repo.verify();
    repo.task('handoff');
    repo.git('switch', '--quiet', '--create', 'other');
    repo.commit({ 'a.txt': 'a' });
    repo.editPlan((text) => text.replace('It works', 'It flies'));
    const { mismatches } = resume('--session', 'B');
    expect(mismatches.map(({ what }) => what)).toEqual(['branch', 'commit', 'working tree', 'contract', 'receipt']);
    expect(mismatches[0]?.detail).toBe('The branch was main at the handoff, and is other now.');
  });

  test('it never guesses between two tasks', async () => {
    await repo.start({ session: 'A' });
    await repo.start({ session: 'B', goal: 'Another' });
    expect(repo.task('verify')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/--session B.*--session A/s),
    });
    expect(repo.task('resume', '--session', 'C').stderr).toContain('--from A');
    repo.task('handoff', '--session', 'A');
    expect(resume('--session', 'C').from).toBe('A');
    expect(resume('--session', 'D', '--from', 'B').contract.goal).toBe('Another');
  });

  test('a task that reaches five sessions without passing waits for the owner', async () => {
    await repo.start();
    const states = ['B', 'B', 'C', 'D', 'E'].map((session) => resume('--session', session).block?.class);
    expect(states).toEqual([undefined, undefined, undefined, undefined, 'verification']);
    repo.task('reopen', '--session', 'E');
    expect(resume('--session', 'F').block).toBeNull();
  });
});

describe('task report', () => {
  test('reads from git whether the work is committed, pushed and merged', async () => {
    repo.publish().git('switch', '--quiet', '--create', 'work');
    await repo.start();
    repo.write({ ok: '' });
    await repo.verify();
    const journey = () => {
      const { status, delivered, publication } = repo.report();
      expect([status, delivered]).toEqual(['COMPLETE', ['ok']]);
      return [publication?.committed, publication?.pushed, publication?.merged];
    };
    expect(journey()).toEqual([false, false, false]);
    repo.commit({});
    expect(journey()).toEqual([true, false, false]);
    repo.git('push', '--quiet', 'origin', 'work');
    expect(journey()).toEqual([true, true, false]);
    repo.git('switch', '--quiet', 'main');
    repo.squash('work');
    repo.git('switch', '--quiet', 'work');
    expect(journey()).toEqual([true, true, true]);
  });

  test('tells what was delivered, and edited outside the scope, from what was lying there before', async () => {
    repo.write({ 'docs/old.md': 'draft' });
    await repo.start({ outOfScope: ['docs'] });
    repo.write({ 'docs/new.md': 'new' });
    const report = repo.report();
    expect(report).toMatchObject({ delivered: ['docs/new.md'], changedBefore: ['docs/old.md'] });
    expect(report.limits).toContain('Changed outside the agreed scope: docs/new.md.');
  });

  test('lists the confirmed facts once the task is complete', async () => {
    await repo.start({ checks: ['true'] });
    repo.task('handoff', '--fact', 'The port is 5433', '--guess', 'It moved in May');
    await repo.verify();
    expect(repo.task('report').stdout).toMatch(/Facts worth keeping\n {2}- The port is 5433\n$/);
  });

  test("the reviewer's brief holds the contract and the diff, and none of the maker's account", async () => {
    await repo.start();
    repo.commit({ 'package.json': '{ "committed": 1 }\n' });
    repo.write({ 'new.txt': 'untracked\n' });
    repo.task('handoff', '--next', 'Trust me', '--fact', 'Trust me');
    const { stdout } = repo.task('report', '--brief');
    expect(stdout).toMatch(/three likeliest faults.*goal: It works.*\+\{ "committed": 1 \}.*\+untracked/s);
    expect(stdout).not.toContain('Trust me');
  });

  test('a review is independent only from another session or a child', async () => {
    await repo.start();
    repo.task('resume', '--session', 'B');
    const review = (...args: string[]) => repo.json('review', '--session', 'B', ...args).independent;
    expect([review(), review('--by', 'A')]).toEqual([false, false]);
    expect(repo.report('B').limits.at(-1)).toContain('not independent');
    expect([review('--child'), review('--by', 'C', '--finding', 'No test')]).toEqual([true, true]);
    repo.write({ later: '' });
    expect(repo.report('B').review).toMatchObject({ by: 'C', findings: ['No test'], current: false });
  });
});

test("a session's next task leaves the first one finished, and each exports as one line", async () => {
  repo.sandbox.setNow('2026-03-02T09:00:00Z');
  await repo.start({ goal: 'First\nof two', checks: ['true'], type: 'fix' });
  await repo.verify();
  await repo.start({ goal: 'Second' });
  await repo.verify();
  expect(repo.task('log').stdout.split('\n')).toHaveLength(2);
  repo.write({ ok: '' });
  await repo.verify();
  expect(repo.task('log').stdout).toBe(
    '2026-03-02 | COMPLETE | fix | - | 1 session | 1 run | first try passed | First of two\n' +
      '2026-03-02 | COMPLETE | - | - | 1 session | 2 runs | first try failed | Second\n',
  );
});
