import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { beforeEach, expect, test } from 'vitest';
import type { HarvestReport } from '@/harvest/run/harvest';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { removeIndex, sessionOn } from '../support/history';
import { Sandbox } from '../support/sandbox';

const sandbox = new Sandbox();
sandbox.setNow('2026-04-01T00:00:00Z');
for (let day = 1; day <= 24; day++) {
  const asides = Array.from({ length: 40 }, (_, turn) => `what does part ${day}.${turn} do?`);
  await sandbox.writeSession(
    sessionOn(day, `/srv/project-${day % 3}`, 'update the changelog and bump the version', ...asides),
  );
}
const index = path.join(sandbox.home, 'index.db');

/** All that a harvest leaves behind. A signal that was logged twice shows twice. */
function outcome() {
  const files = fs.readdirSync(sandbox.home, { recursive: true, encoding: 'utf8' });
  const ledgers = files.filter((name) => LEDGER_NAME.test(path.basename(name)));
  const lines = ledgers.flatMap((name) => fs.readFileSync(path.join(sandbox.home, name), 'utf8').trim().split('\n'));
  const proposals = sandbox.json<{ id: string; sessions: number }[]>(['proposals']);
  return {
    sessions: sandbox.json(['sessions']),
    signals: lines.map((line) => JSON.parse(line).id).sort(),
    proposals: proposals.map(({ id, sessions }) => [id, sessions]),
  };
}

const started = performance.now();
sandbox.json(['harvest']);
const usualMs = performance.now() - started;
const clean = outcome();

beforeEach(() => {
  expect(clean.signals.length).toBeGreaterThanOrEqual(24);
  fs.rmSync(sandbox.home, { recursive: true, force: true });
});

test('harvests that run at once give what one gives', async () => {
  const exits = await Promise.all([1, 2, 3].map(() => once(sandbox.start(['harvest']), 'exit')));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
  expect(outcome()).toEqual(clean);
});

test.each([0.3, 0.5, 0.7, 0.9])('a harvest killed %d of the way through loses and repeats nothing', async (share) => {
  const child = sandbox.start(['harvest']);
  const exit = once(child, 'exit');
  await sleep(usualMs * share);
  child.kill('SIGKILL');
  await exit;
  expect(sandbox.json<HarvestReport>(['harvest']).problems).toEqual([]);
  expect(outcome()).toEqual(clean);
});

test.each<[string, () => void]>([
  ['deleted', () => removeIndex(sandbox.home)],
  ['overwritten', () => fs.writeFileSync(index, 'not a database '.repeat(100))],
  ['damaged past its first pages', () => fs.writeFileSync(index, fs.readFileSync(index).fill(0xff, 2 * 16_384))],
])('an index that was %s is rebuilt, with a notice', (_, damage) => {
  sandbox.json(['harvest']);
  damage();
  expect(sandbox.run(['harvest'])).toMatchObject({ status: 0, stderr: expect.stringMatching(/Notice: index\.db was/) });
  expect(outcome()).toEqual(clean);
});

test('an index from a newer release is refused and left untouched', () => {
  sandbox.json(['harvest']);
  new Database(index).exec('PRAGMA user_version = 99').close();
  const before = fs.readFileSync(index);
  expect(sandbox.run(['harvest'])).toMatchObject({ status: 1, stderr: expect.stringContaining('newer') });
  expect(fs.readFileSync(index).equals(before)).toBe(true);
});
