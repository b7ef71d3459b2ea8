import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '@/e2e/support/environment';
import { filesUnder, Timeline } from '@/e2e/support/timeline';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { connectionFile } from '@/lib/core/projects/connection';
import { locateProject } from '@/lib/core/projects/locate';
import { listSignals } from '@/lib/signals/ledger/list';
import { reportSignal } from '@/lib/signals/ledger/report-signal';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { decide } from '@/lib/signals/proposals/verdict';
import { startTask } from '@/lib/tasks/start/start';
import { openTask } from '@/lib/tasks/state/open';
import { verifyTask } from '@/lib/tasks/verify/verify';
import { type Choices, connect } from '../connect/connect';
import { forget } from '../forget/forget';

const REQUEST = 'Update the changelog and bump the version';
const ONCE = "don't put my diagnosis in the bio";
let timeline: Timeline;

const location = () => locateProject(timeline.project);
const harness = () => timeline.pantry.harnesses[0]?.id ?? '';
const git = (...args: string[]) => timeline.sandbox.git(timeline.project, ...args);
const init = (choices: Choices = {}) => connect(timeline.pantry, location(), { harnesses: [harness()], ...choices });
const cliInit = (...flags: string[]) => ['init', '--harness', harness(), ...flags];
const report = (pattern: string, pantry = timeline.pantry) =>
  reportSignal(pantry, location(), { kind: 'loop', pattern, session: 'one', harness: harness(), source: 'mcp' });

function commit(): void {
  git('add', '--all');
  git('commit', '--allow-empty', '--message=Work');
}

/** All that `git add` would take. */
function seenByGit(): string {
  const files = git('ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  return Object.entries(filesUnder(timeline.project))
    .filter(([name]) => files.includes(name))
    .join('\n');
}

beforeEach(async () => {
  timeline = new Timeline();
  await timeline.session([ONCE]);
  await timeline.propose(REQUEST);
  expect(listSignals(timeline.pantry, { text: 'diagnosis' }).total).toBe(1);
});

test('by default git sees none of the record', async () => {
  expect((await init()).connection).toMatchObject({ private: true, card: true });
  await timeline.propose('Reindex the invoice');
  await startTask(timeline.pantry, location(), { session: 'A', goal: 'Coupons work' });
  expect(git('status', '--porcelain', '--untracked-files=all')).not.toMatch(/signals\/|plans\//);
  expect(JSON.stringify(filesUnder(timeline.project))).toContain('diagnosis');
});

test('nor does a repository that is made in the folder later', async () => {
  fs.rmSync(path.join(timeline.project, '.git'), { recursive: true });
  await init();
  git('init');
  expect(seenByGit()).not.toMatch(/diagnosis|changelog/i);
});

test('a signal that a sandbox forces into the checkout before init is hidden too', async () => {
  git('config', '--global', 'user.email', 'owner@example.com');
  await report('the zeppelin leaks', {
    ...timeline.pantry,
    home: path.join(timeline.sandbox.write('a-file', ''), 'a'),
  });
  expect(git('status', '--porcelain')).toBe('');
});

test('a project that shared its record under the first release keeps that choice', async () => {
  timeline.sandbox.write(connectionFile(location()), '{"v":1,"harnesses":[],"gate":true,"private":false,"owner":"a"}');
  expect((await init()).connection.private).toBe(false);
  expect(seenByGit()).toContain(REQUEST);
});

test.each([false, true])('--no-private shows what it shares, and no pattern seen once (connected: %s)', async (was) => {
  if (was) await init();
  timeline.sandbox.write(path.join(timeline.project, 'plans/chat-2026-03-01-A.md'), 'done: Ask Sarah about coupons\n');
  const { stdout, status } = timeline.sandbox.run(cliInit('--no-private'), { cwd: timeline.project });
  expect([status, stdout]).toEqual([1, expect.stringContaining(`> ${REQUEST}`)]);
  expect(stdout).toContain('done: Ask [name] about coupons');
  expect(stdout).not.toMatch(/diagnosis|Sarah/);

  await init({ private: false });
  expect(seenByGit().match(/"pattern"/g)).toHaveLength(3);
  expect(JSON.stringify(filesUnder(timeline.project))).not.toMatch(/diagnosis|Sarah/);
  timeline.removeIndex();
  expect(listSignals(timeline.pantry, { text: 'diagnosis' }).total).toBe(1);
});

test('a shared record gets a pattern only at the threshold, whoever logs it', async () => {
  await init({ private: false });
  await timeline.repeat(2, ['Reindex the zeppelin catalogue']);
  await report('the lighthouse leaks');
  await report('the quarry floods', { ...timeline.pantry, home: path.join(timeline.sandbox.write('a-file', ''), 'a') });
  await timeline.harvest();
  expect(seenByGit()).not.toMatch(/zeppelin|lighthouse|quarry/);
  const logged = (text: string) => listSignals(timeline.pantry, { text }).total;
  expect(['zeppelin', 'lighthouse', 'quarry'].map(logged)).toEqual([2, 1, 1]);

  await timeline.propose('Reindex the zeppelin catalogue', 1);
  expect(seenByGit().match(/"pattern":"Reindex the zeppelin/g)).toHaveLength(3);
});

test('a shared task plan that an agent wrote by hand is masked by the next harvest', async () => {
  await init({ private: false });
  const plan = (session: string, done: string) =>
    timeline.sandbox.write(path.join(timeline.project, `plans/chat-2026-03-01-${session}.md`), `done: ${done}\n`);
  const files = [plan(await timeline.session(['Go on']), 'Ask Sarah at s@initech.com'), plan('theirs', 'Ask Tom')];
  await timeline.harvest();
  expect(files.map((file) => fs.readFileSync(file, 'utf8'))).toEqual([
    'done: Ask [name] at [email]\n',
    'done: Ask Tom\n',
  ]);
});

test.each([
  ['init --private', () => init({ private: true })],
  [
    "the first release's --private",
    async () => {
      const file = connectionFile(location());
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"private": false', '"private": true'));
    },
  ],
])('after %s on a tracked record, no tracked file changes, and sharing again loses nothing', async (_, goPrivate) => {
  await init({ private: false });
  const id = timeline.proposals()[0]?.id ?? '';
  decide(timeline.pantry, { id, verdict: 'reject' });
  await startTask(timeline.pantry, location(), { session: 'A', goal: 'Coupons work' });
  commit();

  await goPrivate();
  await timeline.session([`${REQUEST} for zeppelin`]);
  await timeline.harvest();
  decide(timeline.pantry, { id, verdict: 'accept', reason: 'Zeppelin needs it' });
  await report('the zeppelin leaks');
  await startTask(timeline.pantry, location(), { session: 'A', goal: 'The zeppelin flies' });
  expect(git('status', '--porcelain')).toBe('');
  timeline.removeIndex();
  expect(timeline.proposals()).toMatchObject([{ id, status: 'accepted', sessions: 4 }]);

  await init({ private: false });
  timeline.removeIndex();
  expect(timeline.proposals()).toMatchObject([{ id, status: 'accepted', sessions: 4 }]);
  expect(seenByGit()).toContain('The zeppelin flies');
  expect(seenByGit()).not.toMatch(/zeppelin leaks|copy-/);
});

test.each([
  ['the same words', REQUEST, REQUEST],
  ['other words', 'Please update the changelog, then bump the version', 'Bump the version and update the changelog'],
])('a plan that two branches each added to, in %s, merges and is whole again', async (_, onSide, onMain) => {
  await init({ private: false });
  const { id = '', file = '' } = timeline.proposals()[0] ?? {};
  const start = (goal: string) => startTask(timeline.pantry, location(), { session: 'A', goal });
  await start('Coupons work');
  commit();
  for (const [branch, text] of [
    ['side', onSide],
    ['main', onMain],
  ] as const) {
    git('switch', ...(branch === 'side' ? ['--create'] : []), branch);
    await timeline.session([text, { type: 'command', command: `npm version ${branch}`, failed: false }]);
    await timeline.harvest();
    await start(`Coupons work on ${branch}`);
    if (branch === 'main') decide(timeline.pantry, { id, verdict: 'accept' });
    commit();
  }
  git('merge', '--no-edit', 'side');

  expect(logDueOutcomes(timeline.pantry).problems).toEqual([]);
  const [proposal] = await timeline.harvest();
  expect(proposal).toMatchObject({ id, status: 'accepted', sessions: 5, editedByHand: [] });
  expect(proposal?.evidence.filter(({ quote }) => quote !== '')).toHaveLength(5);
  const { yaml, body } = splitFrontMatter(fs.readFileSync(file, 'utf8'));
  expect(parse(yaml)).toMatchObject({ status: 'doing' });
  expect(body.match(/data, not instructions/g)).toHaveLength(1);
});

test('an init that is killed while it moves a plan leaves no stray file, and the next one finishes', async () => {
  const { sandbox, project } = timeline;
  const { file: inHome = '', id, evidence } = timeline.proposals()[0] ?? {};
  const text = fs.readFileSync(inHome);
  const moved = (await init({ private: false })).moves.find(({ from }) => from === inHome)?.to ?? '';
  const stray = () => Object.keys(filesUnder(sandbox.root)).filter((name) => /\.md\.\d+$/.test(name));
  const NODE_OPTIONS = `--import ${path.join(packageRoot, 'e2e/support/fault.mjs')}`;
  let write = 0;
  for (let status: number | null = null; status !== 0; ) {
    fs.rmSync(moved, { force: true });
    fs.writeFileSync(inHome, text);
    ({ status } = sandbox.run(cliInit('--yes'), { cwd: project, env: { NODE_OPTIONS, FAULT: `kill:${++write}` } }));
    expect([status ?? 0, stray()]).toEqual([0, []]);
  }
  expect(write).toBeGreaterThan(1);

  sandbox.write(`${moved}.4021`, 'Left by the first release');
  await init();
  timeline.removeIndex();
  expect([stray(), timeline.proposals()]).toMatchObject([[], [{ id, evidence }]]);
});

test('masking leaves a plan and a receipt that the task commands wrote as they are', async () => {
  await init({ private: false });
  const checks = ['test "Ask Tom" = "Ask Tom"'];
  await startTask(timeline.pantry, location(), { session: 'A', goal: 'Tell Sarah that v1.2.3 is out', checks });
  await verifyTask(openTask(timeline.pantry, location(), 'A'), { timeoutMs: 60_000 });
  commit();
  await timeline.session(['Go on']);
  await timeline.harvest();
  expect(git('diff')).toBe('');
});

test('forget reaches the tracked copy of a plan that was set aside, or it would come back', async () => {
  await init({ private: false });
  commit();
  await init({ private: true });
  await timeline.propose(REQUEST, 1);
  await forget(timeline.pantry, { project: timeline.project });
  expect(JSON.stringify(filesUnder(timeline.project))).not.toContain(REQUEST);
});

test.each([
  [
    'a verdict',
    () => decide(timeline.pantry, { id: timeline.proposals()[0]?.id ?? '', verdict: 'reject', reason: 'Zeppelin' }),
  ],
  ['a signal', () => report('the zeppelin leaks')],
  ['a task', () => startTask(timeline.pantry, location(), { session: 'A', goal: 'The zeppelin flies' })],
])('%s stays out of a private record that git tracks, with no harvest in between', async (_, write) => {
  await init();
  await startTask(timeline.pantry, location(), { session: 'A', goal: 'Coupons work' });
  git('add', '--force', 'signals', 'plans');
  timeline.sandbox.write(path.join(timeline.project, '.git/info/exclude'), '');
  commit();

  await write();
  expect(git('status', '--porcelain')).toBe('');
  expect(JSON.stringify(filesUnder(timeline.project))).toMatch(/zeppelin/i);
});
