import type { Problem } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { offersByUse } from '@/lib/runs/agent/offers';
import { backlogProjects, type ListedItem, listedItem, readBacklogs } from '@/lib/runs/backlog/backlog';
import { type ListedRun, listedRun } from '@/lib/runs/report';
import { type Budget, readBudget } from '@/lib/runs/state/budget';
import { type OutputLine, readOutput } from '@/lib/runs/state/output';
import { planRun, type RunRequest } from '@/lib/runs/work/plan';
import { previewOf, type RunPreview } from '@/lib/runs/work/preview';

export interface RunBoard {
  running: (ListedRun & { output: OutputLine[] })[];
  /** For the owner to land, answer or start again. */
  waiting: ListedRun[];
  over: ListedRun[];
  /** The items that are still to be done. */
  backlog: ListedItem[];
  budget: Budget;
  problems: Problem[];
}

export interface RunOffer extends RunPreview {
  project: string;
  harnesses: { value: string; label: string }[];
}

export function readRunBoard(pantry: Pantry): RunBoard {
  const problems: Problem[] = [];
  const { items, runs, runsOf } = readBacklogs(pantry, backlogProjects(pantry, [], problems), problems);
  const listed = runs.map((run) => listedRun(pantry, run));
  return {
    running: runs
      .filter(({ status }) => status === 'running')
      .map((run) => ({ ...listedRun(pantry, run), output: readOutput(pantry, run) })),
    waiting: listed.filter(({ status }) => ['review', 'blocked', 'stopped'].includes(status)),
    over: listed.filter(({ status }) => status === 'landed' || status === 'discarded'),
    backlog: items
      .map((item) => listedItem(pantry, item, runsOf(item)))
      .filter(({ status }) => status !== 'landed' && status !== 'dropped'),
    budget: readBudget(pantry),
    problems,
  };
}

/** An item's id is its own only within `project`. */
export async function offerRun(pantry: Pantry, request: RunRequest, project?: string): Promise<RunOffer> {
  const projects = backlogProjects(pantry).filter((one) => project === undefined || one === project);
  const plan = await planRun(pantry, projects, request);
  const offers = await offersByUse(pantry, { rights: 'edit' });
  const harnesses = offers.map(({ harness, name }) => ({ value: harness, label: name }));
  return { ...previewOf(plan), project: plan.item.project, harnesses };
}
