import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Workbench } from '@/e2e/support/tasks';
import { harvest } from '@/harvest/run/harvest';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { openIndex } from '@/lib/core/pantry/index-db';
import { addLesson } from '@/lib/lessons/add/add';
import { refreshIndexes } from '@/lib/lessons/files/generate';
import { loadLessons } from '@/lib/lessons/files/load';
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

/** Leaves the files as a release that missed the password would have. */
function storeInClear({ sandbox, cwd }: Workbench): void {
  for (const folder of [sandbox.home, cwd, sandbox.userHome])
    for (const name of filesHolding(folder, '-p standin').filter((file) => /\.(md|json)$/.test(file))) {
      const file = path.join(folder, name);
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('-p standin', '-p M0ngoPass'));
    }
  for (const root of [cwd, sandbox.userHome]) refreshIndexes(root);
  openIndex(sandbox.pantry).$client.exec('DELETE FROM caches');
}

test('it leaves the lessons that the product wrote, and one written by hand stays as it is', async () => {
  const bench = await benchThatTyped('standin');
  const { sandbox, cwd, location } = bench;
  const lesson = { text: `${ASKED} standin`, triggers: { commands: ['mongosh -p standin'] } };
  for (const scope of ['project', 'user']) addLesson(sandbox.pantry, location, { ...lesson, scope });
  const byHand = sandbox.write(path.join(cwd, '.ai/knowledge/K-0009.md'), 'The fixture logs in as admin / Dem0Pass\n');
  storeInClear(bench);

  expect((await harvest(sandbox.pantry)).problems).toEqual([]);
  expect([cwd, sandbox.userHome].flatMap((folder) => filesHolding(folder, 'm0ngopass'))).toEqual([]);
  expect(loadLessons(sandbox.pantry, location).lessons[0]?.triggers).toEqual([
    { on: 'command', match: 'mongosh -p *' },
  ]);
  expect(fs.readFileSync(byHand, 'utf8')).toContain('Dem0Pass');
});

test('it leaves the undo data, and an undo still tells the applied skill from an edited one', async () => {
  const bench = await benchThatTyped('standin');
  const { pantry, home } = bench.sandbox;
  const id = listProposals(pantry)[0]?.id ?? '';
  const preview = previewApply(pantry, id);
  applyProposal(pantry, preview);
  storeInClear(bench);
  await harvest(pantry);
  expect(filesHolding(home, 'm0ngopass')).toEqual([]);

  const skill = preview.files[0]?.file ?? '';
  const applied = fs.readFileSync(skill, 'utf8');
  fs.writeFileSync(skill, applied.replaceAll('M0ngoPass', '$DB_PW'));
  expect(() => undoApply(pantry, id)).toThrow('was edited after it was applied');
  fs.writeFileSync(skill, applied);
  undoApply(pantry, id);
  expect(fs.existsSync(skill)).toBe(false);
});
