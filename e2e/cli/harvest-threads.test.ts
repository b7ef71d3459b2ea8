import { spawnSync } from 'node:child_process';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { writeCorpus } from '@/bench/corpus';
import type { HarvestReport } from '@/harvest/run/harvest';
import { Sandbox } from '../support/sandbox';

const sandbox = new Sandbox();
writeCorpus(sandbox.userHome, 620, 110);

const setting = (name: string, threads: number) => ({
  PANTRY_SIGNALS_HOME: path.join(sandbox.root, name),
  PANTRY_SIGNALS_THREADS: String(threads),
});

function outcomeOf(env: Record<string, string>) {
  const { problems, total } = sandbox.json<HarvestReport>(['harvest'], { env });
  const proposals = sandbox.json(['proposals'], { env }).map(({ id, title, evidence }) => [id, title, evidence]);
  // As one text, since a failed comparison of the whole would print megabytes.
  return { problems, total, text: sandbox.run(['sessions', '--json'], { env }).stdout + JSON.stringify(proposals) };
}

const alone = outcomeOf(setting('alone', 0));

function expectAsAlone(env: Record<string, string>): void {
  const { problems, total, text } = outcomeOf(env);
  expect([problems, total, text === alone.text]).toEqual([[], alone.total, true]);
}

test('a large store reads and groups on several threads as it does on one, also when analysed anew', () => {
  const env = setting('threaded', 4);
  expect(alone.total.proposals).toBeGreaterThan(5);
  expectAsAlone(env);
  new Database(path.join(env.PANTRY_SIGNALS_HOME, 'index.db')).exec('delete from caches').close();
  expectAsAlone(env);
});

test('a harvest that runs out of disk ends its threads, and the next one finishes the work', () => {
  const env = setting('full-disk', 4);
  const command = ['-c', 'ulimit -f 2048; exec "$@"', 'sh', ...sandbox.program, 'harvest'];
  expect(spawnSync('sh', command, { env: { ...sandbox.env, ...env }, timeout: 60_000 }).status).toBe(1);
  expectAsAlone(env);
});
