import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { CHECK, Workbench } from '@/e2e/support/tasks';
import { harvest } from '@/harvest/run/harvest';
import type { Happening } from '@/lib/harness/store';
import { listSignals } from '@/lib/signals/ledger/list';
import { MISSED_PATTERN, OUTSIDE_SCOPE_PATTERN } from '@/lib/tasks/close/delivery';
import { changeState, markActive } from '@/lib/tasks/gate/state';
import { handOff } from '@/lib/tasks/handoff/handoff';
import { listTasks } from '@/lib/tasks/overview/list';

const MORNING = '2026-03-02T09:00:00Z';
const SOON = '2026-03-02T09:20:00Z';
const NEXT_DAY = '2026-03-03T09:00:00Z';

let repo: Workbench;
const edit = (file = 'src/a.ts'): Happening => ({ type: 'edit', path: file });
const ran = (command: string, failed: boolean): Happening => ({ type: 'command', command, failed, output: 'no' });

async function harvestAt(time: string) {
  repo.sandbox.setNow(time);
  const { pantry } = repo.sandbox;
  expect((await harvest(pantry)).problems).toEqual([]);
  const [task] = (await listTasks(pantry, repo.cwd)).tasks;
  const patterns = listSignals(pantry, { kind: 'loop' }).signals.map(({ pattern }) => pattern);
  const signals = patterns.filter((pattern) => [MISSED_PATTERN, OUTSIDE_SCOPE_PATTERN].includes(pattern));
  return { delivery: task?.closed?.delivery, state: task?.state, signals };
}

/** As the hooks would note it. */
function noteSession(closed: boolean): void {
  const scope = { pantry: repo.sandbox.pantry, project: repo.cwd };
  const state = { session: 'A', harness: 'any', checkout: repo.cwd, startedAt: 0, workedIn: [], shellRuns: [] };
  changeState(scope, state, { closed });
  markActive(scope, 'A');
}

beforeEach(async () => {
  repo = new Workbench();
  repo.sandbox.setNow(MORNING);
  await repo.start({ outOfScope: ['docs/'] });
});

describe('by the commands in the transcript', () => {
  test.each<[string, string, Happening[]]>([
    ['met', 'the check passed after the last edit', [ran(CHECK, true), edit(), ran(`${CHECK} 2>&1 && ls`, false)]],
    ['met', 'only a file elsewhere was edited afterwards', [ran(CHECK, false), edit('../notes.md')]],
    ['missed', 'its last run failed', [ran(CHECK, false), edit(), ran(CHECK, true), edit()]],
    ['not verified', 'an edit followed the pass', [ran(CHECK, false), edit()]],
    ['not verified', 'a pipe hid its exit code', [ran(`${CHECK} | tail`, false)]],
    ['not verified', 'it was only mentioned', [edit(), ran(`echo ${CHECK}`, false)]],
  ])('a task is %s when %s', async (delivery, _, steps) => {
    await repo.transcript('A', MORNING, steps);
    expect(await harvestAt(NEXT_DAY)).toMatchObject({
      delivery,
      signals: delivery === 'missed' ? [MISSED_PATTERN] : [],
    });
  });
});

test('a miss is one signal, however often the harvest runs and even with a new index', async () => {
  await repo.verify();
  await repo.transcript('A', MORNING);
  await harvestAt(NEXT_DAY);
  await harvestAt(NEXT_DAY);
  for (const name of fs.readdirSync(repo.sandbox.home)) {
    if (name.startsWith('index.db')) fs.rmSync(path.join(repo.sandbox.home, name));
  }
  expect(await harvestAt(NEXT_DAY)).toMatchObject({ delivery: 'missed', signals: [MISSED_PATTERN] });
  expect(repo.open().task.facts.filter(({ event }) => event === 'close')).toHaveLength(1);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a session that is still running is not a miss until it closes', async () => {
  await repo.verify();
  await repo.transcript('A', MORNING);
  expect(await harvestAt(SOON)).toMatchObject({ delivery: undefined, signals: [] });
  noteSession(false);
  expect(await harvestAt('2026-03-02T15:00:00Z')).toMatchObject({ delivery: undefined, signals: [] });
  noteSession(true);
  expect(await harvestAt('2026-03-02T15:00:00Z')).toMatchObject({ delivery: 'missed', signals: [MISSED_PATTERN] });
});

test('a session that handed off is not a miss', async () => {
  await repo.verify();
  await handOff(repo.open(), {});
  await repo.transcript('A', MORNING);
  expect(await harvestAt(NEXT_DAY)).toMatchObject({ delivery: undefined, signals: [] });
});

test('a session that passed its checks before it handed off has met them', async () => {
  repo.write({ ok: '' });
  await repo.verify();
  await handOff(repo.open(), { next: 'Open the pull request' });
  await repo.transcript('A', MORNING);
  expect(await harvestAt(NEXT_DAY)).toEqual({ delivery: 'met', state: 'complete', signals: [] });
});

test('a task whose checks ran only in the transcript is no longer "contract ready"', async () => {
  await repo.transcript('A', MORNING, [ran(CHECK, true)]);
  expect(await harvestAt(NEXT_DAY)).toMatchObject({ delivery: 'missed', state: 'executing' });
});

test('edits outside the scope are one signal', async () => {
  await repo.transcript('A', MORNING, [edit('docs/a.md'), edit('docs/b.md'), ran(CHECK, false)]);
  expect(await harvestAt(NEXT_DAY)).toMatchObject({ delivery: 'met', signals: [OUTSIDE_SCOPE_PATTERN] });
});

test('a task that was met stays complete when other work changes the files', async () => {
  repo.write({ ok: '' });
  await repo.verify();
  await repo.transcript('A', MORNING);
  repo.write({ 'other.txt': '' });
  expect(await harvestAt(NEXT_DAY)).toEqual({ delivery: 'met', state: 'complete', signals: [] });
});

test('a change that no transcript shows counts when the session has only just closed', async () => {
  repo.write({ ok: '' });
  await repo.verify();
  await repo.transcript('A', MORNING);
  repo.write({ ok: 'by a script' });
  noteSession(true);
  expect((await harvestAt('2026-03-02T09:01:00Z')).delivery).toBe('not verified');
});

test('a pass on a weakened check is not met', async () => {
  await repo.verify();
  await repo.start({ checks: ['true'] });
  await repo.verify();
  expect((await harvestAt(NEXT_DAY)).delivery).toBe('not verified');
});

test('three misses become a proposal', async () => {
  for (const session of ['A', 'B', 'C']) {
    await repo.start({ session });
    await repo.verify(session);
    await repo.transcript(session, MORNING);
  }
  repo.sandbox.setNow(NEXT_DAY);
  expect(await harvest(repo.sandbox.pantry)).toMatchObject({ signals: 3, proposals: 1 });
});
