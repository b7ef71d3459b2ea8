import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { harvest } from '@/harvest/run/harvest';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import type { Machine } from '@/lib/harness/harness';
import { type Habit, REVIEW_DAYS } from './habits';
import { stageLessons } from './lessons';
import { PROJECTS } from './projects';
import { review } from './reviews';
import { stageRoles } from './roles';
import { stageRuns } from './runs';
import { PROJECT_NAMES, planSessions, scriptOf } from './sessions';
import { DemoStage } from './stage';
import { stageTasks } from './tasks';
import { stageTidy } from './tidy';

const SCENES = [stageTasks, stageLessons, stageTidy, stageRuns, stageRoles];

/** Only these pass from the owner's environment, so that no harness variable leads the demo to real files. */
const PASSED_ON = /^(PATH|SystemRoot|TMPDIR|TEMP|TMP|LANG|TZ|PANTRY_SIGNALS_(ROOT|NOW))$/i;

export interface Demo {
  /** The whole environment to serve it with. */
  env: Record<string, string>;
  remove(): void;
}

function createStage(userHome: string, outer: Machine['env']): DemoStage {
  const passed = Object.entries(outer).flatMap(([name, value]) =>
    PASSED_ON.test(name) && value ? [[name, value]] : [],
  );
  const own = { HOME: userHome, USERPROFILE: userHome, PANTRY_SIGNALS_HOME: path.join(userHome, '.pantry-signals') };
  const env = { ...Object.fromEntries(passed), ...own, GIT_CONFIG_NOSYSTEM: '1' };
  const stage = new DemoStage(userHome, env, Date.parse(outer.PANTRY_SIGNALS_NOW ?? '') || Date.now());
  writeFile(path.join(userHome, '.gitconfig'), '[user]\n\tname = Demo\n\temail = demo@example.com\n');
  for (const name of PROJECT_NAMES) {
    stage.git(userHome, 'init', '--quiet', '--initial-branch=main', stage.project(name));
    stage.commit(stage.project(name), 'Start', PROJECTS[name].files);
  }
  // A doc goes on naming the old path.
  stage.git(stage.project('shop'), 'mv', 'src/checkout/steps.ts', 'src/checkout/flow.ts');
  stage.git(stage.project('shop'), 'commit', '--message=Rename the checkout flow', `--date=${iso(stage.daysAgo(90))}`);
  return stage;
}

async function playThreeMonths(stage: DemoStage): Promise<void> {
  const unwritten = planSessions(stage);
  const skills = new Map<Habit, string>();
  const writeUntil = async (time: number) => {
    const due = unwritten.splice(0, unwritten.findLastIndex(({ startedAt }) => startedAt < time) + 1);
    for (const session of due) await stage.writeSession(session.harness, scriptOf(stage, session, skills));
  };
  for (const day of REVIEW_DAYS) {
    await writeUntil(stage.daysAgo(day));
    await review(stage.pantryAt(stage.daysAgo(day)), day, skills);
  }
  await writeUntil(stage.now);
  for (const name of PROJECT_NAMES) stage.commit(stage.project(name), 'Keep the applied skills and rules');
}

/** Writes three made-up months as transcripts in a temporary home, and runs the real pipeline over them. */
export async function createDemo(outer: Machine['env']): Promise<Demo> {
  const userHome = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-demo-')));
  const remove = () => fs.rmSync(userHome, { recursive: true, force: true, maxRetries: 5 });
  try {
    const stage = createStage(userHome, outer);
    await playThreeMonths(stage);
    for (const scene of SCENES) await scene(stage);
    await harvest(stage.pantryAt(stage.now));
    // Only now, since the scenes run checks of their own.
    return { env: { ...stage.env, PANTRY_SIGNALS_DEMO: '1' }, remove };
  } catch (error) {
    remove();
    throw error;
  }
}
