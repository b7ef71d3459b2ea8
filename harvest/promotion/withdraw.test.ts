import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { removeIndex, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { loadBoard } from '@/lib/signals/proposals/board';
import { decide } from '@/lib/signals/proposals/verdict';

let sandbox: Sandbox;
const board = () => loadBoard(sandbox.pantry);
const proposal = () => board().proposals[0] ?? expect.unreachable();

beforeEach(async () => {
  sandbox = new Sandbox();
  sandbox.setNow('2026-03-20T10:00:00Z');
  for (const day of [1, 2, 3])
    await sandbox.writeSession(sessionOn(day, '/srv/shop', 'rotate the signing keys'), 'claude-code');
  await harvest(sandbox.pantry);
});

/** As after an upgrade: the last few prompts are there as before, and no longer read as that request. */
async function readAnew(count: number, text = 'Limits are reset') {
  const { $client } = openIndex(sandbox.pantry);
  $client
    .prepare('UPDATE prompts SET text = ? WHERE seq IN (SELECT seq FROM prompts ORDER BY at DESC LIMIT ?)')
    .run(text, count);
  $client.exec('DELETE FROM analyses');
  sandbox.setNow('2026-03-21T10:00:00Z');
  await harvest(sandbox.pantry);
}

test.each([
  ['is no pattern', 3, undefined],
  ['is left with two sessions', 1, undefined],
  ['has nothing to propose', 3, 'commit'],
])('an undecided proposal that %s is withdrawn, and no verdict is logged', async (_, count, text) => {
  const [plan = expect.unreachable()] = board().plans;
  const before = board().outcomes;
  await readAnew(count, text);
  expect(board().proposals).toEqual([]);
  expect(fs.existsSync(plan.file)).toBe(false);
  expect(board().outcomes).toEqual(before);
});

test('it comes back under its id once it qualifies again', async () => {
  const { id } = proposal();
  await readAnew(1);
  await sandbox.writeSession(sessionOn(4, '/srv/shop', 'rotate the signing keys'), 'claude-code');
  await harvest(sandbox.pantry);
  expect(board().proposals).toMatchObject([{ id, status: 'open' }]);
});

test.each([
  ['accept', 'accepted'],
  ['reject', 'rejected'],
] as const)('a verdict to %s stays on its proposal', async (verdict, status) => {
  const { id } = proposal();
  decide(sandbox.pantry, { id, verdict });
  await readAnew(3);
  expect(board().proposals).toMatchObject([{ id, status, sessions: 3 }]);
});

test('a plan that the owner has edited stays', async () => {
  const [{ file } = expect.unreachable()] = board().plans;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^# .*/m, '# Rotate them all'));
  await readAnew(3);
  expect(board().proposals).toMatchObject([{ title: 'Rotate them all' }]);
});

test.each([
  ['a note', (text: string) => `${text}\n## Notes\n\nAsk about the old keys first.\n`],
  ['a key', (text: string) => text.replace('track: signals', 'track: signals\npriority: high')],
])('a plan to which the owner has added %s stays', async (_, edit) => {
  const [{ id, file } = expect.unreachable()] = board().plans;
  fs.writeFileSync(file, edit(fs.readFileSync(file, 'utf8')));
  await readAnew(3);
  expect(board().proposals).toMatchObject([{ id }]);
});

test('a proposal stays when its sessions cannot be read', async () => {
  const { id } = proposal();
  fs.rmSync(`${sandbox.userHome}/.claude`, { recursive: true });
  removeIndex(sandbox.home);
  await harvest(sandbox.pantry);
  expect(board().proposals).toMatchObject([{ id, status: 'open' }]);
});
