import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { listed } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { factsOf } from '../contract/facts';
import { withContract } from '../contract/write-contract';
import { planFileFor } from '../start/take-up';
import { loadTasks, type ProjectTasks, type Task } from '../state/load';
import { isUnfinished, type OpenTask, onlyOne, preferring, taskOfSession } from '../state/open';
import { hasOpenFailure, isHandedOff, progressOf } from '../state/progress';
import { contractId, staleReasons } from '../state/receipt';
import { recordFact } from '../state/record-fact';
import { isSameSession } from '../state/sessions';
import { readTree, type Tree } from '../state/tree';
import { type Briefing, briefingOf } from './briefing';
import { shortCommit } from './wording';

export interface Mismatch {
  what: 'branch' | 'commit' | 'working tree' | 'contract' | 'receipt';
  detail: string;
}

export interface Resumed extends Briefing {
  /** The session that had the task, or `null` if this one had it already. */
  from: string | null;
  /** That session's plan, which keeps whatever else was written in it. */
  earlierPlan: string | null;
  mismatches: Mismatch[];
}

function lastNote({ facts }: Task) {
  return facts.flatMap((fact) => ('commit' in fact ? [fact] : [])).at(-1);
}

function mismatchesOf(task: Task, tree: Tree): Mismatch[] {
  const mismatches: Mismatch[] = [];
  const note = lastNote(task);
  const receipt = factsOf(task.facts, 'receipt').at(-1);
  if (note) {
    const source = note.event === 'start' ? 'the start of the task' : `the ${note.event}`;
    const differs = (what: Mismatch['what'], then: string, now: string) =>
      mismatches.push({ what, detail: `The ${what} was ${then} at ${source}, and is ${now} now.` });
    if (note.branch !== tree.branch) differs('branch', note.branch ?? 'none', tree.branch ?? 'none');
    if (note.commit !== tree.commit) differs('commit', shortCommit(note.commit), shortCommit(tree.commit));
    if (note.tree !== tree.fingerprint) {
      const files = tree.commit && tree.uncommitted.length > 0 ? ` Uncommitted: ${listed(tree.uncommitted)}.` : '';
      mismatches.push({ what: 'working tree', detail: `The working tree has changed since ${source}.${files}` });
    }
    if ((note.event === 'start' ? contractId(note.contract) : note.contractId) !== contractId(task.contract)) {
      mismatches.push({ what: 'contract', detail: `The contract has changed since ${source}.` });
    }
  }
  const stale = receipt ? staleReasons(receipt, task.contract, tree.fingerprint) : [];
  if (stale.length > 0) mismatches.push({ what: 'receipt', detail: `The receipt is stale: ${stale.join(', and ')}.` });
  return mismatches;
}

/** The task that waits to be taken up: handed off before merely unfinished, and on this branch before any other. */
function waitingTask({ tasks }: ProjectTasks, tree: Tree): Task | undefined {
  const live = tasks.filter(({ isSetAside }) => !isSetAside);
  const handedOff = preferring(live, ({ facts }) => isHandedOff(facts));
  const unfinished = preferring(handedOff, isUnfinished);
  return onlyOne(
    preferring(unfinished, (task) => lastNote(task)?.branch === tree.branch),
    '--from',
  );
}

function carryOver(open: OpenTask, own: Task | undefined): OpenTask {
  const { pantry, location, session, task } = open;
  if (own && own.id !== task.id && isSameSession(own.session, session) && hasOpenFailure(progressOf(own))) {
    throw new PantryError('refused', `This session's own task has failed or is blocked. Resume in a new session.`);
  }
  const sessions = unique([...task.sessions, session]);
  return recordFact(
    { ...open, task: { ...task, session, sessions, plan: planFileFor(pantry, location, session) } },
    { event: 'resume', from: task.session },
    (plan) => withContract(plan, task.contract),
  );
}

/**
 * Compares a task's notes with git and its receipt, and carries its contract into `session`, which opens the gate.
 * With no `session` it only compares. It runs none of the checks.
 */
export async function resumeTask(
  pantry: Pantry,
  location: Location,
  { session, from }: { session: string | null; from?: string },
): Promise<Resumed> {
  const tree = await readTree(pantry, location);
  const loaded = loadTasks(pantry, location);
  const own = session === null ? undefined : taskOfSession(loaded, session);
  const task = from === undefined ? (own ?? waitingTask(loaded, tree)) : taskOfSession(loaded, from);
  if (!task) {
    const where = from === undefined ? 'This project' : `Session ${from}`;
    throw new PantryError('not-found', `${where} has no task to resume. See them all with: pantry-signals task list`);
  }

  const open = { pantry, location, session: session ?? task.session, task, lastSeq: loaded.lastSeq };
  const changesHands = !isSameSession(open.session, task.session);
  return {
    ...briefingOf(changesHands ? carryOver(open, own) : open, tree),
    from: changesHands ? task.session : null,
    earlierPlan: changesHands ? task.plan : null,
    mismatches: mismatchesOf(task, tree),
  };
}
