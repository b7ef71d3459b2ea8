import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { HABITS, type Habit } from './habits';
import { PROJECTS } from './projects';
import type { DemoStage, ProjectName } from './stage';

const DAYS = 90;
const STEP_MS = 95_000;

export interface PlannedSession {
  project: ProjectName;
  /** Its place among the project's sessions. */
  number: number;
  startedAt: number;
  harness: number;
}

export const PROJECT_NAMES = Object.keys(PROJECTS) as ProjectName[];

/** A stable id in the shape that harnesses use. */
export function demoSessionId(...parts: (string | number)[]): string {
  return (stableId(...parts) + stableId('', ...parts)).replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/** Every session of the three months, oldest first. */
export function planSessions(stage: DemoStage): PlannedSession[] {
  const planned = PROJECT_NAMES.flatMap((project) => {
    const { work, harnesses } = PROJECTS[project];
    return work.map((_, number) => {
      const startedAt = stage.daysAgo(DAYS * (1 - (number + 0.8) / work.length));
      return { project, number, startedAt, harness: harnesses[number % harnesses.length] ?? 0 };
    });
  });
  return planned.sort((a, b) => a.startedAt - b.startedAt);
}

const passed = (command: string): Happening => ({ type: 'command', command, failed: false });

function habitSteps(habit: Habit, { project, number }: PlannedSession, edit: Happening, skill?: string): Happening[] {
  const turn = habit.saidIn[project]?.indexOf(number) ?? -1;
  const usesSkill = skill !== undefined && habit.skillUsedIn?.[project]?.includes(number);
  const text = turn < 0 ? undefined : habit.phrasings[turn % habit.phrasings.length];
  const steps: Happening[] = [];
  if (text) steps.push({ type: 'prompt', form: 'prompt', text });
  if (usesSkill) steps.push({ type: 'skill', by: 'agent', name: skill });
  if (steps.length === 0) return [];
  const { commands = [], stumble } = habit;
  for (const line of commands) {
    const command = line.replace('NUMBER', String(200 + number));
    if (stumble?.command === line && stumble.sessions.includes(number))
      steps.push({ type: 'command', command, failed: true, output: stumble.output }, passed(stumble.fix));
    steps.push(line === 'EDIT' ? edit : passed(command));
  }
  return steps;
}

/** `skills` has the name of each habit's skill, for those that are applied by now. */
export function scriptOf(
  stage: DemoStage,
  planned: PlannedSession,
  skills: ReadonlyMap<Habit, string>,
): ScriptedSession {
  const { project, number, startedAt } = planned;
  const cwd = stage.project(project);
  const [text = '', file = ''] = PROJECTS[project].work[number] ?? [];
  const edit: Happening = { type: 'edit', path: path.join(cwd, file) };
  const steps: Happening[] = [
    { type: 'prompt', form: 'prompt', text },
    edit,
    ...HABITS.flatMap((habit) => habitSteps(habit, planned, edit, skills.get(habit))),
  ];
  return {
    id: demoSessionId(project, number),
    cwd,
    steps: steps.map((step, index) => ({ ...step, at: startedAt + index * STEP_MS })),
  };
}
