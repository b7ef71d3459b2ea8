import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Workbench } from '@/e2e/support/tasks';
import { harvest } from '@/harvest/run/harvest';
import { openIndex } from '@/lib/core/pantry/index-db';
import { listProposals } from '@/lib/signals/proposals/list';

const ASKED = 'Seed the staging database with mongosh -p';

async function benchThatTyped(word: string) {
  const bench = new Workbench();
  const { sandbox, cwd } = bench;
  sandbox.setNow('2026-03-05T10:00:00Z');
  await bench.start({ goal: `${ASKED} ${word}`, checks: ['true'] });
  const transcripts = [];
  for (const day of [1, 2, 3]) transcripts.push(await sandbox.writeSession(sessionOn(day, cwd, `${ASKED} ${word}`)));
  await harvest(sandbox.pantry);
  for (const file of transcripts) fs.rmSync(file);
  return bench;
}

test('a password in a command reaches no stored file', async () => {
  const { sandbox, cwd } = await benchThatTyped('M0ngoPass');
  expect(listProposals(sandbox.pantry)).toHaveLength(1);
  expect([sandbox.home, cwd].flatMap((folder) => filesHolding(folder, 'm0ngopass'))).toEqual([]);
});

test('a password that an earlier release stored leaves the index, the ledger and both kinds of plan', async () => {
  const bench = await benchThatTyped('standin');
  const { home, pantry } = bench.sandbox;
  const texts = filesHolding(home, 'standin').filter((name) => /\.(md|jsonl)$/.test(name));
  expect(texts.length).toBeGreaterThanOrEqual(3);
  for (const file of texts.map((name) => path.join(home, name)))
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('-p standin', '-p M0ngoPass'));
  openIndex(pantry).$client.exec(`UPDATE prompts SET text = replace(text, 'standin', 'M0ngoPass'); DELETE FROM caches`);
  const ids = listProposals(pantry).map(({ id }) => id);

  expect((await harvest(pantry)).problems).toEqual([]);
  expect(filesHolding(home, 'm0ngopass')).toEqual([]);
  expect(listProposals(pantry).map(({ id }) => id)).toEqual(ids);
  expect(bench.open().task.contract.goal).toBe(`${ASKED} [secret]`);
});
