import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { openPantry } from '@/harvest/run/open-pantry';
import { askerFor, chooseRefiner } from '@/harvest/run/refine/model';
import { previewRefine } from '@/harvest/run/refine/preview';
import { runRefine } from '@/harvest/run/refine/run';
import { permittedTarget } from '@/lib/apply/guard';
import { runProcess } from '@/lib/base/process/run';
import { locateProject } from '@/lib/core/projects/locate';
import { listSessions } from '@/lib/history/sessions/list';
import { lessonProjects, readOverview } from '@/lib/lessons/overview/overview';
import { readRoleStatuses } from '@/lib/runs/roles/status';
import { launchRun } from '@/lib/runs/work/launch';
import { forget } from '@/lib/setup/forget/forget';
import { listProposals } from '@/lib/signals/proposals/list';
import { readRunBoard } from '@/lib/views/runs';
import { scoreReport } from '@/lib/views/score-report';
import { createDemo } from './demo';

test("the demo shows every state, and touches nothing of the owner's", async () => {
  const owner = new Timeline();
  const demo = await createDemo(owner.sandbox.env);
  const pantry = openPantry(demo.env);
  const { effects, scores, advice } = scoreReport(pantry);
  expect(effects.map(({ effect }) => effect.state)).toEqual(expect.arrayContaining(['worked', 'unused', 'relapsed']));
  expect(scores.map(({ state }) => state)).toContain('silent');
  expect(advice).toMatchObject([{ kind: 'loop' }]);
  expect(new Set(listProposals(pantry, { all: true }).map(({ kind }) => kind)).size).toBe(pantry.kinds.length);
  expect(new Set(listSessions(pantry).sessions.map(({ harness }) => harness)).size).toBe(pantry.harnesses.length);
  const { weeks } = readOverview(pantry, locateProject(lessonProjects(pantry)[0] ?? ''));
  expect(weeks.filter(({ covered }) => covered > 0).length).toBeGreaterThan(3);

  const { waiting, over, backlog } = readRunBoard(pantry);
  expect([...waiting, ...over].map(({ status }) => status)).toEqual(['review', 'blocked', 'landed']);
  const launch = { project: backlog[0]?.project ?? '', request: { id: '' }, token: '', isUnattended: false };
  expect(() => launchRun(pantry, launch)).toThrow('The demo runs no commands');

  const { statuses } = readRoleStatuses(pantry, [launch.project]);
  expect(statuses.map(({ last }) => last?.outcome)).toEqual(Array(5).fill('answered'));

  const refiner = await chooseRefiner(pantry, {});
  expect(refiner.madeUp).toBe(true);
  const summary = await runRefine(pantry, askerFor(pantry, refiner), (await previewRefine(pantry)).agreed);
  expect(summary).toMatchObject({ found: 1, setAside: 1, rewritten: 3, failure: null });
  expect(summary.dropped).toEqual({});

  const outside = owner.sandbox.makeRepository('real');
  await expect(async () => forget(pantry, { project: outside })).rejects.toThrow('nothing outside its own folder');
  expect(() => permittedTarget(pantry, outside, `${outside}/AGENTS.md`)).toThrow('nothing outside its own folder');
  const command = runProcess('echo > ran', [], {
    cwd: owner.sandbox.userHome,
    env: demo.env,
    shell: true,
    timeoutMs: 60_000,
  });
  await expect(command).rejects.toThrow('The demo runs no commands');

  demo.remove();
  expect([fs.existsSync(pantry.userHome), fs.readdirSync(owner.sandbox.userHome)]).toEqual([false, []]);
});
