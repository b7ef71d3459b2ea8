import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Workbench } from '@/e2e/support/tasks';
import { Timeline } from '@/e2e/support/timeline';
import { harvest } from '@/harvest/run/harvest';
import { applyProposal } from '@/lib/apply/apply';
import { linkChange } from '@/lib/apply/link';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { addNotice } from '@/lib/core/pantry/notices';
import { locateProject } from '@/lib/core/projects/locate';
import { logHookError } from '@/lib/hooks/activity';
import { addLesson } from '@/lib/lessons/add/add';
import { loadLessons } from '@/lib/lessons/files/load';
import { findChange } from '@/lib/scores/effect/find-change';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { decide } from '@/lib/signals/proposals/verdict';
import { contractId } from '@/lib/tasks/state/receipt';
import { logRun, readHistory } from '@/lib/tidy/history';

const holding = (...folders: string[]) =>
  folders.flatMap((folder) => filesHolding(folder, 'initech')).filter((name) => !name.endsWith('config.json'));

test('a later deny reaches a task plan and its log, and the receipt still holds for the contract', async () => {
  const bench = new Workbench();
  await bench.start({ goal: 'The Initech export works', checks: ['echo initech'], constraints: ['Keep INITECH ids'] });
  await bench.verify('A', 'Initech needs a header');
  expect(holding(bench.sandbox.home)).toHaveLength(2);

  bench.sandbox.configure({ deny: ['Initech'] });
  expect((await harvest(bench.sandbox.pantry)).problems).toEqual([]);
  expect(holding(bench.sandbox.home, bench.cwd)).toEqual([]);
  const { contract, facts } = bench.open().task;
  expect(contract.goal).toBe('The [redacted] export works');
  expect(facts.at(-1)).toMatchObject({ event: 'receipt', contractId: contractId(contract) });
});

test('a later deny reaches lessons of every scope and their generated files, which still load', async () => {
  const { sandbox, project } = new Timeline();
  const location = locateProject(project);
  const lesson = { text: 'Initech wants CSV', evidence: ['initech.md:3'], triggers: { errors: ['Initech is down'] } };
  for (const scope of ['project', 'user', 'lib:zod@4', 'lib:zod@4'])
    addLesson(sandbox.pantry, location, { ...lesson, scope });

  sandbox.configure({ deny: ['Initech'] });
  await harvest(sandbox.pantry);
  expect(holding(sandbox.userHome, project)).toEqual([]);
  const { lessons, problems } = loadLessons(sandbox.pantry, location);
  expect(problems).toEqual([]);
  expect(lessons[0]).toMatchObject({ text: '[redacted] wants CSV', triggers: [{ on: 'error', match: '* is down' }] });
});

test("a later deny reaches an apply's journal, and undo still gives the owner's file back word for word", async () => {
  const timeline = new Timeline();
  const { sandbox, project } = timeline;
  const own = '# Initech\r\n\r\n- Bill initech monthly\r\n- Bill INITECH monthly\r\n';
  const rules = ['AGENTS.md', 'CLAUDE.md'].map((name) => sandbox.write(path.join(project, name), own));
  const { id } = await timeline.propose('Never use mocks in the Initech tests');
  decide(sandbox.pantry, { id, verdict: 'accept' });
  applyProposal(sandbox.pantry, previewApply(sandbox.pantry, id));
  const texts = () => rules.map((file) => fs.readFileSync(file, 'utf8'));
  expect(texts().join()).toContain('mocks');

  sandbox.configure({ deny: ['Initech'] });
  await timeline.harvest();
  expect(holding(sandbox.home)).toEqual([]);
  undoApply(sandbox.pantry, id);
  expect(texts()).toEqual([own, own]);
});

test('names are masked in a new task plan and a new lesson, and a check still runs as typed', async () => {
  const bench = new Workbench();
  await bench.start({ goal: 'Send the invoice to Sarah Connor', checks: ['test "Ask Tom" = "Ask Tom"'] });
  const lesson = { text: 'Ask Sarah Connor before a deploy', triggers: { topics: ['ask Sarah about deploys'] } };
  addLesson(bench.sandbox.pantry, bench.location, lesson);
  expect([bench.sandbox.home, bench.cwd].flatMap((folder) => filesHolding(folder, 'Sarah'))).toEqual([]);
  expect(bench.open().task.contract.checks).toEqual(['test "Ask Tom" = "Ask Tom"']);
});

test.each(['before', 'after'])(
  'a check whose word was denied %s it was written is neither stored nor run',
  async (when) => {
    const bench = new Workbench();
    const deny = () => bench.sandbox.configure({ deny: ['Initech'] });
    if (when === 'before') deny();
    await harvest(bench.sandbox.pantry);
    const { warnings } = await bench.start({ goal: 'The old client is gone', checks: ['test ! -e initech.csv'] });
    expect(warnings.join().includes('deny list')).toBe(when === 'before');
    deny();
    await harvest(bench.sandbox.pantry);
    expect(holding(bench.sandbox.home, bench.cwd)).toEqual([]);
    await expect(bench.verify('A')).rejects.toThrow('"test ! -e [redacted].csv" had a word from the deny list');

    await bench.start({ goal: 'The old client is gone', checks: ['test ! -e init*.csv'] });
    expect((await bench.verify('A')).outcome).toBe('passed');
  },
);

test("a deny reaches a small edit's lines, in the index and in its backup", async () => {
  const { sandbox, cwd } = new Workbench();
  const edit = { type: 'edit', path: path.join(cwd, 'flags.ts'), change: '-client = none\n+client = Initech' } as const;
  await sandbox.writeSession(sessionOn(1, cwd, 'Switch the client', edit));
  await harvest(sandbox.pantry);
  expect(holding(sandbox.home)).toContain('history.db');
  sandbox.configure({ deny: ['Initech'] });
  await harvest(sandbox.pantry);
  expect(holding(sandbox.home)).toEqual([]);
});

test("a deny reaches a skill's name in the outcomes, before or after the link, and the skill is still found", async () => {
  const timeline = new Timeline();
  const { sandbox, project } = timeline;
  const skill = '---\nname: initech-export\ndescription: Exports\n---\nExport.\n';
  sandbox.write(path.join(project, '.claude/skills/initech-export/SKILL.md'), skill);
  const before = await timeline.propose('Reindex the invoice');
  const after = await timeline.propose('Rotate the staging certificates');
  linkChange(sandbox.pantry, before.id, 'initech-export');
  sandbox.configure({ deny: ['Initech'] });
  await harvest(sandbox.pantry);
  const proposal = linkChange(sandbox.pantry, after.id, 'initech-export');
  expect(holding(sandbox.home)).toEqual([]);
  expect(findChange(sandbox.pantry, proposal, logDueOutcomes(sandbox.pantry).lives.get(after.id))).toMatchObject({
    skill: '[redacted]-export',
    fileMadeAt: expect.any(Number),
  });
});

test('a later deny reaches the logs of tidy, notices, hooks and beat, and a branch keeps the name that restores it', async () => {
  const { sandbox, project, pantry } = new Timeline();
  const fix = { name: 'make initech', outcome: 'failed', detail: 'No Initech target' } as const;
  logRun(pantry, { run: 'one', project, fix, stopped: 'make initech failed' });
  addNotice(pantry, 'Initech was mended');
  logHookError(pantry.home, 'any', new Error('Initech is no task'), pantry.now());
  sandbox.write(path.join(pantry.home, 'beat.log'), 'Started: the Initech export\n');
  sandbox.configure({ deny: ['Initech'] });
  await harvest(sandbox.pantry);
  expect(holding(sandbox.home)).toEqual([]);

  const result = { id: 'b', type: 'branch', name: 'acme-fix', commit: 'c', bytes: 0, outcome: 'deleted' } as const;
  logRun(pantry, { run: 'two', project, result });
  sandbox.configure({ deny: ['acme'] });
  await harvest(sandbox.pantry);
  expect(readHistory(pantry).runs.flatMap(({ results }) => results)).toMatchObject([{ name: 'acme-fix' }]);
});
