import { counted, listed } from '@/lib/base/wording/counts';
import { type CheckResult, type Fact, factsOf, type Receipt } from '../contract/facts';
import { filesOutsideScope, pathsIn } from '../contract/scope';
import type { Task } from '../state/load';
import { hasCleanPass, type Progress, progressOf } from '../state/progress';
import { checkKey, describeResult, hasPassed, outcomeOf, staleReasons } from '../state/receipt';

export type TaskState = 'contract ready' | 'executing' | 'verifying' | 'diagnosing' | 'complete' | 'blocked';
export type TaskStatus = 'COMPLETE' | 'PARTIALLY VERIFIED' | 'NOT VERIFIED' | 'BLOCKED';
export type Evidence = 'observed' | 'inferred' | 'not verified' | 'blocked';

export interface Criterion {
  kind: 'goal' | 'check' | 'criterion' | 'constraint' | 'scope' | 'out of scope';
  text: string;
  status: Evidence;
  reason: string;
}

export interface Assessment extends Progress {
  state: TaskState;
  status: TaskStatus;
  /** Why the latest receipt no longer counts. None if it is current, or if there is no receipt. */
  stale: string[];
  criteria: Criterion[];
}

type Finding = Pick<Criterion, 'status' | 'reason'>;
type CurrentProgress = Progress & { stale: string[] };

/** The shell's codes for "cannot execute" and "not found". */
const COULD_NOT_RUN = [126, 127];

const unverified = (reason: string): Finding => ({ status: 'not verified', reason });

function judgeResult(result: CheckResult, { block, stale }: CurrentProgress): Finding {
  if (hasPassed(result)) {
    return stale.length > 0
      ? unverified('its receipt is stale')
      : { status: 'observed', reason: describeResult(result) };
  }
  const gaveNoAnswer = result.exitCode === null || COULD_NOT_RUN.includes(result.exitCode) || result.timedOut;
  return { status: block || gaveNoAnswer ? 'blocked' : 'not verified', reason: `failed: ${describeResult(result)}` };
}

function judgeCheck(command: string, current: CurrentProgress): Finding {
  const result = current.receipt?.results.find(({ key }) => key === checkKey(command));
  if (result) return judgeResult(result, current);
  return { status: current.block ? 'blocked' : 'not verified', reason: 'it has not been run' };
}

function judgeGoal({ contract }: Task, current: CurrentProgress): Finding {
  if (current.block) return { status: 'blocked', reason: current.block.class };
  if (contract.checks.length === 0) return unverified('the contract has no checks');
  if (current.dropped.length > 0) return unverified('a check was changed or removed after it failed');
  if (!hasCleanPass(current) || current.stale.length > 0) return unverified('there is no current receipt that passes');
  return { status: 'inferred', reason: `from ${counted(contract.checks.length, 'passing check')}` };
}

function judgeScope(task: Task, limits: { scope: string[]; outOfScope: string[] }, current: CurrentProgress): Finding {
  const lines = [...limits.scope, ...limits.outOfScope];
  if (lines.some((line) => pathsIn(line).length === 0)) return unverified('it names no path');
  if (!current.receipt?.changed || current.stale.length > 0) return unverified('no current receipt lists the changes');
  const outside = filesOutsideScope({ ...task.contract, ...limits }, current.receipt.changed);
  if (outside.length > 0) return unverified(`changed all the same: ${listed(outside)}`);
  return { status: 'inferred', reason: 'from the list of changed files' };
}

function criteriaOf(task: Task, current: CurrentProgress): Criterion[] {
  const { goal, checks, criteria, constraints, scope, outOfScope } = task.contract;
  const each = (kind: Criterion['kind'], texts: string[], judge: (text: string) => Finding) =>
    texts.map((text) => ({ kind, text, ...judge(text) }));
  const undecided = () => unverified('no command decides it');
  return [
    ...each('goal', [goal], () => judgeGoal(task, current)),
    ...each('check', checks, (command) => judgeCheck(command, current)),
    ...each('criterion', criteria, undecided),
    ...each('constraint', constraints, undecided),
    ...each('scope', scope.length > 0 ? [scope.join(', ')] : [], () =>
      judgeScope(task, { scope, outOfScope: [] }, current),
    ),
    ...each('out of scope', outOfScope, (line) => judgeScope(task, { scope: [], outOfScope: [line] }, current)),
  ];
}

function stateAfter(receipt: Receipt, current: CurrentProgress): TaskState {
  const isCurrent = current.stale.length === 0;
  if (outcomeOf(receipt) === 'failed') return isCurrent ? 'diagnosing' : 'executing';
  return isCurrent && hasCleanPass(current) ? 'complete' : 'verifying';
}

/** A task is met or missed only if its checks ran, which a transcript can show without a receipt. */
function showsWork(fact: Fact): boolean {
  return fact.event === 'handoff' || (fact.event === 'close' && fact.delivery !== 'not verified');
}

function stateOf({ facts }: Task, current: CurrentProgress, tree: string | null, now: number): TaskState {
  if (current.block) return 'blocked';
  const last = facts.at(-1);
  if (last?.event === 'checking' && now < Date.parse(last.until)) return 'verifying';
  if (current.receipt) return stateAfter(current.receipt, current);
  const [start] = factsOf(facts, 'start');
  const hasChangedFiles = start && tree !== null && start.tree !== tree;
  return hasChangedFiles || facts.some(showsWork) ? 'executing' : 'contract ready';
}

function statusOf({ contract, facts }: Task, state: TaskState, { dropped }: Progress, tree: string | null): TaskStatus {
  if (state === 'blocked') return 'BLOCKED';
  if (state === 'complete') return 'COMPLETE';
  const isUntouched = state === 'contract ready' || factsOf(facts, 'start')[0]?.tree === tree;
  return isUntouched && contract.checks.length + dropped.length === 0 ? 'NOT VERIFIED' : 'PARTIALLY VERIFIED';
}

/** Where a task stands, from its facts and the fingerprint of the working tree (`null` if that is unreadable). */
export function assess(task: Task, tree: string | null, now: number): Assessment {
  const progress = progressOf(task);
  const stale = progress.receipt ? staleReasons(progress.receipt, task.contract, tree) : [];
  const current = { ...progress, stale };
  const state = stateOf(task, current, tree, now);
  return { ...current, state, status: statusOf(task, state, current, tree), criteria: criteriaOf(task, current) };
}
