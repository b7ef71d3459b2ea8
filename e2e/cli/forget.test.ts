import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { harvest } from '@/harvest/run/harvest';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { locateProject } from '@/lib/core/projects/locate';
import { homeRecord } from '@/lib/core/record/record';
import { listSessions } from '@/lib/history/sessions/list';
import { forget } from '@/lib/setup/forget/forget';
import type { ForgetPlan } from '@/lib/setup/forget/plan';
import { loadBoard } from '@/lib/signals/proposals/board';
import { changeState, newState } from '@/lib/tasks/gate/state';
import { manualSession } from '@/lib/tasks/state/sessions';
import { logRun, readHistory } from '@/lib/tidy/history';
import { filesHolding, removeIndex, sessionOn } from '../support/history';
import { Sandbox } from '../support/sandbox';
import { jsonLines } from '../support/store-reading';

const REQUEST = 'update the changelog and bump the version';
let sandbox: Sandbox;
let shop: string;

const sessionIds = () => listSessions(sandbox.pantry).sessions.map(({ id }) => id);
const evidence = () =>
  loadBoard(sandbox.pantry).proposals.map((proposal) => proposal.evidence.map(({ session }) => session));

beforeEach(async () => {
  sandbox = new Sandbox();
  sandbox.setNow('2026-03-10T00:00:00Z');
  shop = sandbox.makeRepository('shop');
  const failure = { type: 'command', command: 'ssh zanzibar', failed: true, output: 'zanzibar is down' } as const;
  await sandbox.writeSession(sessionOn(1, shop, `${REQUEST} for zanzibar`, failure));
  for (const day of [2, 3, 4]) await sandbox.writeSession(sessionOn(day, shop, REQUEST));
  await sandbox.writeSession(sessionOn(5, '/srv/blog', 'why is the feed empty?'));
  await harvest(sandbox.pantry);
  expect(evidence()).toEqual([['session-1', 'session-2', 'session-3', 'session-4']]);
});

test.runIf(process.platform === 'linux')('a no at the terminal removes nothing, and exits with 1', async () => {
  const line = `'${sandbox.program.join("' '")}' forget --session session-1`;
  const terminal = spawn('script', ['-qec', line, '/dev/null'], { env: sandbox.env as NodeJS.ProcessEnv });
  let shown = '';
  terminal.stdout.on('data', (data) => {
    shown += data;
  });
  await expect.poll(() => shown, { timeout: 30_000 }).toMatch(/Y\s*e\s*s/);
  terminal.stdin.write('n');
  expect([(await once(terminal, 'exit'))[0], sessionIds()]).toEqual([1, expect.arrayContaining(['session-1'])]);
});

test('without a yes it only shows what would go', () => {
  const before = filesHolding(sandbox.home, 'session-1').filter((name) => !name.startsWith('index.db'));
  expect(sandbox.run(['forget', '--session', 'session-1']).stdout).toMatch(
    /1 prompt, 1 action[\s\S]*Nothing was removed/,
  );
  expect(sandbox.json<ForgetPlan>(['forget', '--project', 'shop'])).toMatchObject({
    project: shop,
    prompts: 4,
    proposals: [{ action: 'delete' }],
    forgotten: false,
  });
  expect(filesHolding(sandbox.home, 'session-1')).toEqual(expect.arrayContaining(before));
  expect(sessionIds()).toHaveLength(5);
});

test("a session's words are gone from every file, and stay gone when the index is rebuilt", async () => {
  expect(filesHolding(sandbox.home, 'zanzibar')).not.toEqual([]);
  await forget(sandbox.pantry, { session: 'session-1' });
  expect(filesHolding(sandbox.home, 'zanzibar')).toEqual([]);
  expect(evidence()).toEqual([['session-2', 'session-3', 'session-4']]);

  removeIndex(sandbox.home);
  await harvest(sandbox.pantry);
  expect(filesHolding(sandbox.home, 'zanzibar')).toEqual([]);
  expect(sessionIds()).not.toContain('session-1');
});

test('a copy of a forgotten session under another id does not bring it back', async () => {
  await forget(sandbox.pantry, { session: 'session-1' });
  const [name = ''] = filesHolding(sandbox.userHome, 'zanzibar');
  const file = path.join(sandbox.userHome, name);
  fs.writeFileSync(file.replace('session-1', 'fork'), fs.readFileSync(file, 'utf8').replaceAll('session-1', 'fork'));
  await harvest(sandbox.pantry);
  expect(filesHolding(sandbox.home, 'zanzibar')).toEqual([]);
});

test('an open proposal goes once too few sessions stand behind it, and a rejected one stays', async () => {
  const id = loadBoard(sandbox.pantry).proposals[0]?.id ?? '';
  await forget(sandbox.pantry, { session: 'session-1' });
  expect(sandbox.json(['forget', '--session', 'session-2'])).toMatchObject({ proposals: [{ id, action: 'delete' }] });
  expect(sandbox.run(['verdict', id, 'reject']).status).toBe(0);
  await forget(sandbox.pantry, { session: 'session-2' });
  expect(loadBoard(sandbox.pantry).proposals).toMatchObject([{ id, status: 'rejected', sessions: 2 }]);
});

test('a project goes whole, later sessions included, and others stay', async () => {
  expect(sandbox.json(['forget', '--project', '.', '--yes'], { cwd: shop })).toMatchObject({ forgotten: true });
  await sandbox.writeSession(sessionOn(6, path.join(shop, 'src'), REQUEST));
  await harvest(sandbox.pantry);
  expect(sessionIds()).toEqual(['session-5']);
  expect(filesHolding(sandbox.home, 'changelog')).toEqual([]);
  expect(filesHolding(sandbox.userHome, 'zanzibar')).toHaveLength(1);
});

test("a session's firings, hook state and task plan go with it", async () => {
  const { pantry } = sandbox;
  const firings = [
    { event: 'judged', id: 'j1', firing: 'f1' },
    { event: 'fired', id: 'f1', session: 'session-1' },
    { event: 'fired', id: 'f2', session: 'session-2' },
  ];
  const log = sandbox.write(path.join(homeRecord(pantry, shop).signals, 'firings.jsonl'), jsonLines(firings));
  const plan = sandbox.write(path.join(shop, 'plans', 'chat-2026-03-01-session-1.md'), 'done: reach zanzibar');
  const state = newState({ session: 'session-1', harness: 'any', checkout: shop, startedAt: 0 });
  changeState({ pantry, project: shop }, state, {});

  await forget(pantry, { session: 'session-1' });
  expect(fs.readFileSync(log, 'utf8')).toBe(jsonLines(firings.slice(2)));
  expect(fs.existsSync(plan)).toBe(false);
  expect(filesHolding(sandbox.home, 'session-1').filter((name) => !name.startsWith('index.db'))).toEqual([
    'forgotten.jsonl',
  ]);
});

test("a project's tidy history, approvals, apply journals and terminal task go with it", async () => {
  const { pantry } = sandbox;
  applyProposal(pantry, previewApply(pantry, loadBoard(pantry).proposals[0]?.id ?? ''));
  for (const project of [shop, '/srv/blog']) logRun(pantry, { run: project, project, stopped: 'dirty' });
  const approvals = sandbox.write(path.join(sandbox.home, 'tidy-approvals.jsonl'), jsonLines([{ project: shop }]));
  const planOf = (session: string) => sandbox.write(path.join(shop, 'plans', `chat-2026-03-01-${session}.md`), 'done:');
  const plans = [planOf(manualSession(locateProject(shop))), planOf('of-a-teammate')];

  await forget(pantry, { project: shop });
  expect(readHistory(pantry).runs).toMatchObject([{ project: '/srv/blog' }]);
  expect([approvals, ...plans].map((file) => fs.existsSync(file))).toEqual([false, false, true]);
  expect(fs.readdirSync(path.join(sandbox.home, 'applied'))).toEqual([]);
});

test('an unknown target is refused, and none or both is wrong usage', () => {
  const exitOf = (...args: string[]) => sandbox.run(['forget', '--yes', ...args], { cwd: shop }).status;
  expect([exitOf('--session', 'typo'), exitOf('--project', 'typo')]).toEqual([1, 1]);
  expect([exitOf(), exitOf('--project', shop, '--session', 'session-1')]).toEqual([2, 2]);
  expect(sessionIds()).toHaveLength(5);
});
