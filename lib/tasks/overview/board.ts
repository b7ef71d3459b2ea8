import { and, eq } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { ownSignals } from '@/lib/signals/ledger/list';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import type { Delivery } from '../contract/facts';
import { projectsWithPlans } from '../contract/projects';
import { type FirstTry, type Route, routingTable } from '../contract/routing';
import { SKIPPED_PATTERN } from '../gate/texts';
import { resumePrompt } from '../handoff/resume-prompt';
import { type Stint, stintFinder } from '../state/activity';
import { isOwnTask } from '../state/open';
import { outcomeOf } from '../state/receipt';
import { type Effort, effortOf } from './effort';
import { listTasks, type TaskSummary } from './list';
import { passedFirstTry } from './log-line';
import { type Tally, tally, type Week, weeklyTallies } from './weekly';

const WEEKS_SHOWN = 12;

export interface BoardTask extends TaskSummary {
  delivery: Delivery | null;
  firstTry: boolean | null;
  /** Of the session that first ran the checks. */
  model: string | null;
  effort: Effort | null;
  resumePrompt: string;
}

export interface TaskBoard {
  /** Every project that has a plan, whatever the filter. */
  projects: string[];
  /** The owner's own: blocked ones first, then the most recently active. */
  tasks: BoardTask[];
  total: Tally;
  weeks: Week[];
  routes: Route[];
  problems: Problem[];
}

function firstRun({ receipts }: TaskSummary) {
  return receipts.find((receipt) => outcomeOf(receipt) !== 'not verified');
}

function measure(pantry: Pantry, task: TaskSummary, stints: Stint[]): BoardTask {
  const maker = firstRun(task)?.session ?? task.session;
  const remembered = maker === task.session ? task.closed?.model : null;
  return {
    ...task,
    delivery: task.closed?.delivery ?? null,
    firstTry: passedFirstTry(task.receipts),
    model: stints.find(({ session }) => session === maker)?.indexed?.model ?? remembered ?? null,
    effort: effortOf(openIndex(pantry), stints),
    resumePrompt: resumePrompt(pantry, task, task),
  };
}

function firstTryOf(task: BoardTask): FirstTry[] {
  const run = firstRun(task);
  if (!run) return [];
  return [{ at: Date.parse(run.at), type: task.contract.type, model: task.model, passed: task.firstTry === true }];
}

function skipTimes(pantry: Pantry, project: string | undefined): number[] {
  syncLedgers(pantry);
  const inProject = project === undefined ? undefined : eq(signals.project, project);
  return openIndex(pantry)
    .select({ at: signals.at })
    .from(signals)
    .where(and(ownSignals(pantry), eq(signals.pattern, SKIPPED_PATTERN), inProject))
    .all()
    .map(({ at }) => at);
}

async function ownTasks(pantry: Pantry, projects: readonly string[], problems: Problem[]): Promise<TaskSummary[]> {
  const { ownIds } = identityOf(pantry);
  const isForgotten = loadForgotten(pantry);
  const tasks: TaskSummary[] = [];
  for (const project of projects) {
    try {
      const listed = await listTasks(pantry, project);
      problems.push(...listed.problems);
      tasks.push(
        ...listed.tasks.filter((task) => isOwnTask(task, ownIds) && !isForgotten({ id: task.session, project })),
      );
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
    }
  }
  return tasks;
}

/** Everything on the Tasks page, for one project or for all. It runs no check. */
export async function readTaskBoard(pantry: Pantry, project?: string): Promise<TaskBoard> {
  const problems: Problem[] = [];
  const projects = projectsWithPlans(pantry, problems);
  const shown = projects.filter((each) => project === undefined || each === project);
  const summaries = await ownTasks(pantry, shown, problems);
  const stintsOf = stintFinder(openIndex(pantry), summaries);
  const tasks = summaries
    .map((task) => measure(pantry, task, stintsOf(task)))
    .sort((a, b) => Number(b.block !== null) - Number(a.block !== null) || b.updatedAt - a.updatedAt);
  const skippedAt = skipTimes(pantry, project);
  return {
    projects,
    tasks,
    total: tally(tasks, skippedAt.length),
    weeks: weeklyTallies(tasks, skippedAt, pantry.now(), WEEKS_SHOWN),
    routes: routingTable(tasks.flatMap(firstTryOf).reverse()),
    problems,
  };
}
