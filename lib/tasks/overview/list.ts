import { messageOf, type Problem } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { currentBranch } from '@/lib/base/git/refs';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { handedOffStep } from '../handoff/briefing';
import { type Agreement, type FactOf, factsOf, type Receipt } from '../state/facts';
import { loadTasks, type Task } from '../state/load';
import { hasCleanPass, isHandedOff, knowledgeOf, progressOf, triedOf } from '../state/progress';
import { agreementOfTask } from '../state/sessions';
import { readTree, repoAt } from '../state/tree';
import { type Assessment, assess } from '../verify/assess';
import { nextStepOf } from '../verify/next-step';

export interface TaskSummary extends Task, Assessment {
  /** Oldest first. */
  receipts: Receipt[];
  /** The harvest's judgement when its last session closed, unless it has been worked on since. */
  closed: FactOf<'close'> | null;
  agreement: Agreement;
  isHandedOff: boolean;
  next: string;
  tried: string[];
  /** From its handoffs. */
  confirmed: string[];
  guesses: string[];
}

function closeOf({ facts }: Task): FactOf<'close'> | null {
  const last = facts.at(-1);
  return last?.event === 'close' ? last : null;
}

/** A task that ended on a pass is judged by the files as they were then: later work on them is another task's. */
function treeAtEnd(task: Task): string | undefined {
  const progress = progressOf(task);
  const hasEnded = task.isSetAside || closeOf(task)?.delivery === 'met';
  return hasEnded && hasCleanPass(progress) ? progress.receipt?.tree : undefined;
}

function summarise(pantry: Pantry, location: Location, task: Task, tree: string | null): TaskSummary {
  const assessment = assess(task, tree, pantry.now());
  return {
    ...task,
    ...assessment,
    receipts: factsOf(task.facts, 'receipt'),
    closed: closeOf(task),
    agreement: agreementOfTask(pantry, location, task),
    isHandedOff: isHandedOff(task.facts),
    next: handedOffStep(task.facts) ?? nextStepOf(task, assessment),
    tried: triedOf(task),
    ...knowledgeOf(task),
  };
}

/** Finds the checkout that a task is worked on in, by its branch, and reads each checkout at most once. */
export function fingerprinter(pantry: Pantry, location: Location, problems: Problem[]) {
  const fingerprints = new Map<string, Promise<string | null>>();
  let branches: Promise<{ checkout: string; branch: string | null }[]> | undefined;

  const checkoutOf = async ({ facts }: Task) => {
    const note = facts.flatMap((fact) => ('branch' in fact ? [fact] : [])).at(-1);
    const worktrees = worktreesOf(location).filter(statIfExists);
    if (!note || worktrees.length === 0) return location.project;
    branches ??= Promise.all(
      [location.project, ...worktrees].map(async (checkout) => ({
        checkout,
        branch: await currentBranch(repoAt(pantry, { checkout })).catch(() => ''),
      })),
    );
    return (await branches).find(({ branch }) => branch === note.branch)?.checkout ?? location.project;
  };
  const read = async (checkout: string) => {
    try {
      return (await readTree(pantry, { ...location, checkout })).fingerprint;
    } catch (error) {
      problems.push({ path: checkout, reason: messageOf(error) });
      return null;
    }
  };
  return async (task: Task): Promise<string | null> => {
    const checkout = await checkoutOf(task);
    const fingerprint = fingerprints.get(checkout) ?? read(checkout);
    fingerprints.set(checkout, fingerprint);
    return fingerprint;
  };
}

/**
 * A project's tasks with their derived state, the most recently active first. It needs no database.
 * For facts alone, with no call to git, use `loadTasks` and `progressOf`.
 */
export async function listTasks(
  pantry: Pantry,
  project: string,
): Promise<{ tasks: TaskSummary[]; problems: Problem[] }> {
  const location = locateProject(project);
  const { tasks, problems } = loadTasks(pantry, location);
  const fingerprintOf = fingerprinter(pantry, location, problems);
  const summaries = tasks.map(async (task) =>
    summarise(pantry, location, task, treeAtEnd(task) ?? (await fingerprintOf(task))),
  );
  return { tasks: await Promise.all(summaries), problems };
}
