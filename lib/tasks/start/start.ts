import { messageOf, PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Contract, isPlaceholder } from '../contract/contract';
import type { Agreement } from '../contract/facts';
import { readContract } from '../contract/read-contract';
import { withContract } from '../contract/write-contract';
import { agreementOf } from '../gate/agreement';
import { cleanCommand, cleanProse, redactedCheckNote } from '../state/clean';
import { loadTasks, type ProjectTasks, type Task } from '../state/load';
import { taskOfSession } from '../state/open';
import { withAgreement } from '../state/plan-notes';
import { hasCleanPass, hasOpenFailure, isHandedOff, progressOf } from '../state/progress';
import { recordFact } from '../state/record-fact';
import { isSameSession, knownLineage } from '../state/sessions';
import { fileStateId, placeOf, readTree } from '../state/tree';
import { planFileFor } from './take-up';

const MAX_DIRTY_FILES = 1000;

export interface StartInput extends Partial<Contract> {
  session: string;
  goal: string;
  /** Begin another task, though the session's present one has not passed. */
  isNew?: boolean;
}

export interface Started {
  session: string;
  /** The plan's file. */
  plan: string;
  contract: Contract;
  agreement: Agreement;
  /** What the caller should be told, one sentence each. */
  warnings: string[];
}

async function contractFrom(pantry: Pantry, location: Location, input: StartInput) {
  const workplace = { pantry, location };
  const prose = await cleanProse(workplace, input);
  if (isPlaceholder(prose.goal)) {
    throw new PantryError('usage', 'The goal is empty or a placeholder. Say what will be true when the work is done.');
  }
  const checks = (input.checks ?? []).map((typed) => cleanCommand(workplace, typed));
  const typed: Contract = { ...prose, checks: checks.map(({ command }) => command).filter(Boolean) };
  // The plan is the truth from here on, so the contract is whatever reads back from it.
  const contract = readContract(withContract('', typed)) ?? typed;
  const changes = typed.checks
    .filter((check) => isPlaceholder(check) && !contract.checks.includes(check))
    .map((check) => `The check "${check}" was left out, since it reads as a placeholder.`);
  if (checks.some(({ hadSecret }) => hadSecret)) {
    changes.push('A secret in a check was replaced by [secret]. Have the check read it from the environment.');
  }
  const redacted = redactedCheckNote(pantry, contract.checks);
  if (redacted) changes.push(redacted);
  return { contract, changes };
}

/** A new goal after a pass is the next task. Before one it is a change of contract, which keeps the failures on record. */
function continues(task: Task, contract: Contract, { session, isNew }: StartInput): boolean {
  // Another session has taken it up, with its failures, so this one is free for other work.
  if (!isSameSession(task.session, session)) return !isNew && contract.goal === task.contract.goal;
  const progress = progressOf(task);
  if (!isNew) return !hasCleanPass(progress) || contract.goal === progress.receipt?.contract.goal;
  if (!hasOpenFailure(progress)) return false;
  const cause = progress.block
    ? 'is blocked, and a new task would hide that. The owner can lift the block with: pantry-signals task reopen'
    : 'has failed, and a new task would hide that. Finish it first. Or block it, so that the owner can reopen it.';
  throw new PantryError('refused', `"${task.contract.goal}" ${cause}`);
}

/** The checkout as the task finds it. One that cannot be read must not keep the gate shut. */
async function baselineOf(pantry: Pantry, location: Location) {
  try {
    const tree = await readTree(pantry, location);
    const isListed = tree.uncommitted.length <= MAX_DIRTY_FILES;
    const dirty = isListed ? tree.uncommitted.map((file) => fileStateId(tree, file)) : null;
    return { baseline: { ...placeOf(tree), dirty }, unread: [] };
  } catch (error) {
    const unread = [`The working tree could not be read, and task verify will need it: ${messageOf(error)}`];
    return { baseline: { branch: null, commit: null, tree: '', dirty: null }, unread };
  }
}

function unusedId({ tasks }: ProjectTasks, session: string): string {
  const taken = new Set(tasks.map(({ id }) => id));
  let id = session;
  for (let count = 2; taken.has(id); count++) id = `${session}.${count}`;
  return id;
}

function warningsFor(task: Task, earlier: Task | undefined): string[] {
  const { dropped, block } = progressOf(task);
  const replacesHandoff = earlier && isHandedOff(earlier.facts) && earlier.contract.goal !== task.contract.goal;
  return [
    ...(replacesHandoff
      ? [`This replaces the unfinished task "${earlier.contract.goal}", which was handed off and not yet resumed.`]
      : []),
    ...dropped.map(
      ({ command }) =>
        `The check "${command}" was changed or removed after it failed. The task stays PARTIALLY VERIFIED until the owner accepts that.`,
    ),
    ...(block ? [`The task is still blocked (${block.class}), until the owner runs: pantry-signals task reopen`] : []),
  ];
}

/** Writes the session's definition of done, in place of any earlier one. It runs none of the checks. */
export async function startTask(pantry: Pantry, location: Location, input: StartInput): Promise<Started> {
  const { session } = input;
  const { contract, changes } = await contractFrom(pantry, location, input);
  const { baseline, unread } = await baselineOf(pantry, location);
  const loaded = loadTasks(pantry, location);
  const present = taskOfSession(loaded, session);
  // With no checks there is never a pass, but the gate may have seen the goal finished.
  const isOutgrown =
    Boolean(knownLineage(pantry, location, session)[0]?.outgrown) && present?.contract.checks.length === 0;
  const isNew =
    input.isNew || (isOutgrown && present?.contract.goal !== contract.goal && !hasOpenFailure(progressOf(present)));
  const earlier = present && continues(present, contract, { ...input, isNew }) ? present : undefined;
  const task: Task = {
    id: earlier?.id ?? unusedId(loaded, session),
    project: location.project,
    contract,
    sessions: earlier?.sessions ?? [session],
    session,
    plan: present?.session === session ? present.plan : planFileFor(pantry, location, session),
    isSetAside: false,
    facts: earlier?.facts ?? [],
    startedAt: earlier?.startedAt ?? pantry.now(),
    updatedAt: pantry.now(),
  };
  const agreement = agreementOf(pantry, location, session);
  const started = recordFact(
    { pantry, location, session, task, lastSeq: loaded.lastSeq },
    { event: 'start', ...baseline, contract, agreement },
    (plan) => withAgreement(withContract(plan, contract), agreement),
  );
  return {
    session,
    plan: started.task.plan,
    contract,
    agreement,
    warnings: [...unread, ...changes, ...warningsFor(started.task, earlier)],
  };
}
