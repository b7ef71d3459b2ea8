import { messageOf, type Problem } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { currentBranch } from '@/lib/base/git/refs';
import { DAY } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { type Agreement, closeIn, type FactOf, factsOf, type Receipt } from '../contract/facts';
import { handedOffStep } from '../handoff/briefing';
import { loadTasks, type Task } from '../state/load';
import { hasCleanPass, isHandedOff, knowledgeOf, progressOf, triedOf } from '../state/progress';
import { agreementOfTask } from '../state/sessions';
import { readTree, repoAt } from '../state/tree';
import { type Assessment, assess } from '../verify/assess';
import { nextStepOf } from '../verify/next-step';

const STALE_AFTER = 3 * DAY;

export interface TaskSummary extends Task, Assessment {
  /** Oldest first. */
  receipts: Receipt[];
  /** The harvest's judgement when its last session closed, unless it has been worked on since. */
  closed: FactOf<'close'> | null;
  /** Why an unfinished task is not being worked on. */
  idle: 'set aside' | 'stale' | null;
  /** Where it was last worked on. */
  checkout: string;
  branch: string | null;
  agreement: Agreement;
  isHandedOff: boolean;
  next: string;
  tried: string[];
  /** From its handoffs. */
  confirmed: string[];
  guesses: string[];
}

function idleOf(task: Task, { state }: Assessment, now: number): TaskSummary['idle'] {
  if (state === 'complete' || state === 'blocked') return null;
  if (task.isSetAside) return 'set aside';
  return now - task.updatedAt > STALE_AFTER ? 'stale' : null;
}

/** The files as the session's next task found them. */
function treeAtNextStart({ session, facts }: Task, tasks: readonly Task[]): string | undefined {
  return tasks
    .flatMap((other) => factsOf(other.facts, 'start'))
    .filter((start) => start.session === session && start.seq > (facts.at(-1)?.seq ?? 0))
    .sort((a, b) => a.seq - b.seq)[0]?.tree;
}

/** A task that has ended is judged by the files as they were then: later work on them is another task's. */
function treeAtEnd(task: Task, tasks: readonly Task[]): string | undefined {
  const progress = progressOf(task);
  const hasEnded = task.isSetAside || closeIn(task.facts)?.delivery === 'met';
  if (hasEnded && hasCleanPass(progress)) return progress.receipt?.tree;
  return task.isSetAside ? treeAtNextStart(task, tasks) : undefined;
}

function summarise(pantry: Pantry, location: Location, task: Task, tree: string | null, checkout: string): TaskSummary {
  const assessment = assess(task, tree, pantry.now());
  return {
    ...task,
    ...assessment,
    receipts: factsOf(task.facts, 'receipt'),
    closed: closeIn(task.facts),
    idle: idleOf(task, assessment, pantry.now()),
    checkout,
    branch: branchOf(task) ?? null,
    agreement: agreementOfTask(pantry, location, task),
    isHandedOff: isHandedOff(task.facts),
    next: handedOffStep(task.facts) ?? nextStepOf(task, assessment),
    tried: triedOf(task),
    ...knowledgeOf(task),
  };
}

/** `undefined` if no fact says. */
function branchOf({ facts }: Task): string | null | undefined {
  return facts.flatMap((fact) => ('branch' in fact ? [fact.branch] : [])).at(-1);
}

/** Finds the checkout that a task is worked on in, by its branch. */
function checkoutFinder(pantry: Pantry, location: Location) {
  let branches: Promise<{ checkout: string; branch: string | null }[]> | undefined;
  const worktrees = worktreesOf(location).filter(statIfExists);
  return async (task: Task): Promise<string> => {
    const wanted = branchOf(task);
    if (wanted === undefined || worktrees.length === 0) return location.project;
    branches ??= Promise.all(
      [location.project, ...worktrees].map(async (checkout) => ({
        checkout,
        branch: await currentBranch(repoAt(pantry, { checkout })).catch(() => ''),
      })),
    );
    return (await branches).find(({ branch }) => branch === wanted)?.checkout ?? location.project;
  };
}

/** Gives the fingerprint of a task's checkout, and reads each checkout at most once. */
export function fingerprinter(
  pantry: Pantry,
  location: Location,
  problems: Problem[],
  checkoutOf = checkoutFinder(pantry, location),
) {
  const fingerprints = new Map<string, Promise<string | null>>();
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
  const checkoutOf = checkoutFinder(pantry, location);
  const fingerprintOf = fingerprinter(pantry, location, problems, checkoutOf);
  const summaries = tasks.map(async (task) =>
    summarise(pantry, location, task, treeAtEnd(task, tasks) ?? (await fingerprintOf(task)), await checkoutOf(task)),
  );
  return { tasks: await Promise.all(summaries), problems };
}
