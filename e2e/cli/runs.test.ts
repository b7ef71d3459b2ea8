import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, test } from 'vitest';
import { readBudget, recordSpending } from '@/lib/runs/state/budget';
import { CHECK, FIX, Workshop } from '../support/runs';
import { filesUnder } from '../support/timeline';

const SLOW = { timeout: 60_000 };

let shop: Workshop;
beforeEach(() => {
  shop = new Workshop();
});
const cli = <T = Record<string, unknown>>(...args: string[]) => shop.sandbox.json<T>(args, { cwd: shop.project });
const add = () => cli<{ id: string; file: string }>('backlog', 'add', '--goal', 'The total is 42', '--check', CHECK);
const statuses = () => shop.runs().map(({ status }) => status);

function isAlive(pid = 0): boolean {
  try {
    // A process that nobody has reaped yet still takes a signal.
    return process.kill(pid, 0) && !(process.platform === 'linux' && /\) Z /.test(shop.read(`/proc/${pid}/stat`)));
  } catch {
    return false;
  }
}

test('an item is previewed, run and landed, each only on a yes', () => {
  const { worker } = shop.cast([FIX]);
  const { id } = add();
  const refused = (...args: string[]) => shop.sandbox.run(args, { cwd: shop.project });
  expect(refused('run', id)).toMatchObject({ status: 1, stdout: expect.stringMatching(/check\.cjs.*Rights.*Caps/s) });
  expect(refused('beat')).toMatchObject({ status: 1, stdout: expect.stringContaining('beat --yes') });
  expect([worker.calls(), shop.runs()]).toEqual([[], []]);

  const run = cli<{ id: string }>('run', id, '--yes');
  expect(run).toMatchObject({ item: id, status: 'review', branch: `pantry/${run.id}`, attempts: 1 });
  expect(refused('runs', 'land', run.id)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\+42.*Critic.*Cost/s),
  });
  expect(shop.read('total.txt')).toBe('0\n');
  expect(cli('runs', 'land', run.id, '--yes')).toMatchObject({ status: 'landed' });
  expect(cli('backlog')).toMatchObject([{ id, status: 'landed', goal: 'The total is 42', attempts: 1 }]);
});

test('with no harness installed, a run names the programs that would do', () => {
  const { status, stderr } = shop.sandbox.run(['run', add().id], { cwd: shop.project });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Put claude or codex on your PATH')]);
});

test('two racing beats hand out one item, and a lock holds beats back for 90 minutes', async () => {
  shop.cast([{ plays: 'stopped' }]);
  const [first, second] = [add(), add()];
  const beats = [1, 2].map(async () => JSON.parse(await text(shop.sandbox.start(['beat', '--yes', '--json']).stdout)));
  try {
    expect((await Promise.all(beats)).map(({ item }) => item).sort()).toEqual([first.id, null]);
    expect(statuses()).toEqual(['running']);
    shop.goTo(89 / 60 / 24);
    expect(cli('beat', '--yes')).toMatchObject({ run: null, idle: expect.stringContaining('90 minutes') });
    shop.goTo(91 / 60 / 24);
    expect(cli('beat', '--yes')).toMatchObject({ item: second.id });
  } finally {
    for (const { id } of shop.runs()) cli('runs', 'stop', id);
  }
  expect(statuses()).toEqual(['stopped', 'stopped']);
});

test('beat runs no command that changed since its approval, and stops at the budget', async () => {
  shop.cast([FIX]);
  const { id, file } = add();
  fs.writeFileSync(file, shop.read(file).replace(CHECK, `${CHECK} && true`));
  const byAgent = shop.sandbox.run(['backlog', 'approve', id, '--yes'], {
    cwd: shop.project,
    env: { CLAUDECODE: '1' },
  });
  expect(byAgent).toMatchObject({ status: 1, stderr: expect.stringContaining('only the owner') });
  expect(cli('beat', '--yes')).toMatchObject({ run: null, skipped: [{ id }] });
  cli('backlog', 'approve', id, '--yes');

  for (let run = 0; run < 30; run++) recordSpending(shop.pantry, `run-${run}`, null);
  expect(cli('beat', '--yes')).toMatchObject({ run: null, idle: 'The budget of 30 runs a day is spent.' });
  shop.goTo(1);
  recordSpending(shop.pantry, 'dear', { inputTokens: 1, outputTokens: 1, costUsd: 20 });
  expect(cli('beat', '--yes')).toMatchObject({ run: null, idle: 'The budget of $20 a day is spent.' });
  shop.goTo(2);
  expect(cli('beat', '--yes')).toMatchObject({ item: id });
  await expect.poll(statuses, SLOW).toEqual(['review']);
});

test.skipIf(process.platform === 'win32')(
  'a kill leaves no process and no lease, loses no work, and counts against the budget',
  async () => {
    const { worker } = shop.cast([{ ...FIX, plays: 'stopped' }]);
    const { id } = await shop.add();
    const running = shop.sandbox.start(['run', id, '--yes'], { cwd: shop.project });
    await expect
      .poll(() => shop.runs().map(({ worktree }) => filesUnder(worktree)['total.txt']), SLOW)
      .toEqual(['42\n']);
    const pid = worker.calls()[0]?.pid;
    expect(isAlive(pid)).toBe(true);
    expect(readBudget(shop.pantry).used).toMatchObject({ runs: 1, costUsd: 0 });
    running.kill('SIGKILL');
    await once(running, 'exit');
    await expect.poll(() => isAlive(pid), SLOW).toBe(false);
    expect(shop.items()).toMatchObject([{ status: 'ready', attempts: 0 }]);
    expect(readBudget(shop.pantry).used).toMatchObject({ runs: 1, costUsd: 5 });

    shop.cast([{ reply: 'It is there already.' }]);
    expect(await shop.run(id)).toMatchObject({ status: 'review', attempts: [{}] });
  },
);
