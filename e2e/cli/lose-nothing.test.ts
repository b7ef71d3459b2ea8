import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { ruleTargets } from '@/lib/core/rules/placement';
import { listSignals } from '@/lib/signals/ledger/list';
import { withoutUndone } from '@/lib/signals/outcomes/outcome';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { decide, undo } from '@/lib/signals/proposals/verdict';
import { bin } from '../support/sandbox';
import { RunningServer } from '../support/server';
import { filesUnder, nthRequest, Timeline } from '../support/timeline';

const FAULT = pathToFileURL(path.join(import.meta.dirname, '..', 'support', 'fault.mjs'));

const INIT = ['init', '--yes', '--harness', harnesses[0].id];

let timeline: Timeline;
let id: string;
beforeEach(async () => {
  timeline = new Timeline();
  ({ id } = await timeline.propose(nthRequest(0)));
});

const heldEvents = () =>
  withoutUndone(logDueOutcomes(timeline.pantry).outcomes).flatMap(({ proposal, event }) => (proposal ? event : []));
const wholeLog = () => path.join(timeline.sandbox.home, 'outcomes.jsonl');

/** Runs a command with the fault at its first write, then its second, and so on until it gets through them all. */
function* atEachWrite(fault: string, args: string[]) {
  for (let nth = 1; ; nth++) {
    const result = timeline.sandbox.run(args, { env: { NODE_OPTIONS: `--import=${FAULT}`, FAULT: `${fault}:${nth}` } });
    yield result;
    if (result.status === 0 && result.stderr === '') return expect(nth).toBeGreaterThan(2);
  }
}

test.each(['kill', 'ENOSPC', 'EROFS'])('a verdict struck by %s at any write is there once if acknowledged', (fault) => {
  for (const { status, stderr } of atEachWrite(fault, ['verdict', id, 'reject'])) {
    if (status === 0) expect(heldEvents()).toEqual(['rejected']);
    if (status === 1) expect(stderr).toMatch(/The disk is (full|read-only)/);
    decide(timeline.pantry, { id, verdict: 'reject' });
    expect(heldEvents()).toEqual(['rejected']);
    undo(timeline.pantry, { id });
  }
});

test('an apply killed at any write can be finished, and then undone exactly', () => {
  const before = filesUnder(timeline.project);
  for (const _ of atEachWrite('kill', ['apply', id, '--yes'])) {
    if (!timeline.proposals()[0].appliedAt) applyProposal(timeline.pantry, previewApply(timeline.pantry, id));
    expect(heldEvents()).toEqual(['accepted', 'applied']);
    expect(Object.keys(filesUnder(timeline.project))).toEqual([expect.stringMatching(/SKILL\.md$/), 'README.md']);
    undoApply(timeline.pantry, id);
    expect(filesUnder(timeline.project)).toEqual(before);
  }
});

const ROOM = 2 ** 21;

/** The system lets no file grow past `ROOM`, and like a full disk takes the part of a write that fits. */
function runWithLittleRoom(...args: string[]) {
  const command = ['-c', `ulimit -f ${ROOM / 512}; exec "$@"`, 'sh', process.execPath, bin, ...args];
  return spawnSync('sh', command, { env: timeline.sandbox.env, encoding: 'utf8' });
}

describe('on a full disk', () => {
  let rule: string;
  const state = () => ({
    files: filesUnder(timeline.project),
    events: heldEvents(),
    journals: Object.keys(filesUnder(timeline.sandbox.home)).filter((name) => name.startsWith('applied/')),
  });
  beforeEach(async () => {
    const rules = ruleTargets(timeline.pantry, timeline.project)[0];
    timeline.sandbox.write(rules, '- Be brief.\n');
    rule = (await timeline.propose("Don't use default exports")).id;
  });

  test.each(['--yes', '--undo', '--link'])('apply %s is all or nothing at any write, and says why', (flag) => {
    if (flag === '--undo') applyProposal(timeline.pantry, previewApply(timeline.pantry, rule));
    const before = state();
    for (const { status, stderr } of atEachWrite('ENOSPC', ['apply', rule, flag])) {
      if (status === 0) break;
      expect([stderr, state()]).toEqual([expect.stringContaining('The disk is full'), before]);
    }
    const events = { '--yes': ['accepted', 'applied'], '--undo': [], '--link': ['accepted', 'linked'] }[flag];
    expect(heldEvents()).toEqual(events);
    expect(Object.values(state().files).join('').includes('default exports')).toBe(flag === '--yes');
    expect(Object.keys(state().files)).toEqual(Object.keys(before.files));
  });

  test('an apply is taken back if only its first line fits in the log', () => {
    fs.writeFileSync(wholeLog(), '\n'.repeat(ROOM - 500));
    const before = state();
    expect(runWithLittleRoom('apply', rule, '--yes').status).toBe(1);
    expect([state(), logDueOutcomes(timeline.pantry).problems]).toEqual([before, []]);
  });

  test('a file that does not fit is never saved cut short', () => {
    const plan = timeline.proposals().find((proposal) => proposal.id === rule)?.file ?? '';
    fs.appendFileSync(plan, `\n## Notes\n\n${'Mine. '.repeat(ROOM / 5)}\n`);
    const before = fs.readFileSync(plan, 'utf8');
    expect(runWithLittleRoom('verdict', rule, 'accept').stderr).toContain('its plan file is out of date');
    expect(fs.readFileSync(plan, 'utf8') === before).toBe(true);
  });
});

test('a line that a power cut tore is reported, and does not damage the next', () => {
  fs.writeFileSync(wholeLog(), '{"v":1,"id":"5d34');
  decide(timeline.pantry, { id, verdict: 'accept' });
  expect(heldEvents()).toEqual(['accepted']);
  expect(logDueOutcomes(timeline.pantry).problems).toMatchObject([{ reason: expect.stringContaining('cut short') }]);
});

test('the server, the CLI and hooks can all write at once', async () => {
  const { sandbox, project: cwd } = timeline;
  const others = [await timeline.propose(nthRequest(1)), await timeline.propose(nthRequest(2))];
  sandbox.run(INIT, { cwd });
  const server = new RunningServer(sandbox);
  await server.address();
  const commands = [
    ...[id, id, ...others.map((other) => other.id)].map((proposal) => ['verdict', proposal, 'accept']),
    ...[1, 2, 3, 4].map((n) => ['signal', '--kind', 'loop', '--session', `session-${n}`, `friction number ${n}`]),
    ['harvest'],
  ];
  const exits = await Promise.all(commands.map((args) => once(sandbox.start(args, { cwd }), 'close')));
  await server.stop();
  expect(exits.map(([code]) => code)).toEqual(commands.map(() => 0));
  expect(heldEvents()).toEqual(['accepted', 'accepted', 'accepted']);
  expect(listSignals(timeline.pantry, { kind: 'loop' }).total).toBe(4);
});

test("two of the owner's machines merge through git to the union of their verdicts and signals", async () => {
  const machines = [new Timeline(), new Timeline()];
  const [laptop, desktop] = machines;
  for (const { sandbox } of machines) sandbox.configure({ owner: 'me' });
  const commit = ({ sandbox, project }: Timeline) =>
    execFileSync('sh', ['-c', 'git add -A && git commit -qm Record'], { cwd: project, env: sandbox.env });
  laptop.sandbox.run([...INIT, '--no-private'], { cwd: laptop.project });
  commit(laptop);
  desktop.sandbox.git(desktop.project, 'fetch', laptop.project);
  desktop.sandbox.git(desktop.project, 'reset', '--hard', 'FETCH_HEAD');
  desktop.sandbox.run([...INIT, '--no-private'], { cwd: desktop.project });

  for (const [n, machine] of machines.entries()) {
    decide(machine.pantry, { id: (await machine.propose(nthRequest(n))).id, verdict: n === 0 ? 'accept' : 'reject' });
    commit(machine);
  }
  desktop.sandbox.git(desktop.project, 'pull', '--no-rebase', '--no-edit', laptop.project);
  expect((await desktop.harvest()).map(({ status }) => status).sort()).toEqual(['accepted', 'rejected']);
  expect(desktop.sandbox.json(['scores'])[0]).toMatchObject({ accepted: 1, rejected: 1, signals: 6 });
  expect(JSON.stringify(filesUnder(path.join(desktop.project, 'signals')))).not.toContain(laptop.sandbox.root);
});

test('conflict markers are reported, and the lines of both sides are read', () => {
  decide(timeline.pantry, { id, verdict: 'accept' });
  decide(timeline.pantry, { id, verdict: 'reject' });
  const [ours, theirs] = fs.readFileSync(wholeLog(), 'utf8').split('\n');
  fs.writeFileSync(wholeLog(), ['<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> other', ''].join('\r\n'));
  expect(timeline.sandbox.run(['outcomes']).stderr).toContain('line 1: a git conflict marker');
  expect(heldEvents()).toEqual(['accepted', 'rejected']);
});

test.each([
  ['outcomes.jsonl', '{"v":2,"id":"x"}\n'],
  ['config.json', '{"v":2}'],
  ['identity.json', '{"v":2}'],
])('%s from a newer release is refused and left untouched', (name, content) => {
  const file = timeline.sandbox.write(path.join(timeline.sandbox.home, name), content);
  expect(timeline.sandbox.run(['verdict', id, 'accept'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`${name}.*newer`)),
  });
  expect(fs.readFileSync(file, 'utf8')).toBe(content);
});
