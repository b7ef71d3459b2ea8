import { counted, listed } from '@/lib/base/wording/counts';
import type { Contract } from '../contract/contract';
import { type Agreement, type FactOf, factsOf, type Receipt } from '../contract/facts';
import { filesOutsideScope } from '../contract/scope';
import type { OpenTask } from '../state/open';
import { type Block, describeFailure, knowledgeOf, triedOf } from '../state/progress';
import { outcomeOf } from '../state/receipt';
import { agreementOfTask } from '../state/sessions';
import { readTree } from '../state/tree';
import { type Assessment, assess, type Criterion, type TaskState, type TaskStatus } from './assess';
import { changesOf } from './changes';
import { nextStepOf } from './next-step';
import { type Publication, publicationOf } from './publication';

export interface Review extends Pick<FactOf<'review'>, 'by' | 'at' | 'independent' | 'findings'> {
  /** Whether the files are still as the reviewer saw them. */
  current: boolean;
}

export interface TaskReport {
  status: TaskStatus;
  state: TaskState;
  task: string;
  session: string;
  sessions: string[];
  plan: string;
  contract: Contract;
  agreement: Agreement;
  /** The files changed since the task began; `null` if that cannot be told. */
  delivered: string[] | null;
  /** The files that were uncommitted when it began, and are the same now. */
  changedBefore: string[];
  criteria: Criterion[];
  receipt: (Receipt & { current: boolean }) | null;
  review: Review | null;
  block: Block | null;
  tried: string[];
  /** What the evidence does not show, one sentence each. */
  limits: string[];
  publication: Publication | null;
  /** What handoffs stated as confirmed. */
  confirmed: string[];
  next: string;
}

function receiptLimits({ checks }: Contract, { receipt, stale }: Assessment): string[] {
  if (checks.length === 0) return ['The contract has no checks, so the goal is not verified.'];
  if (!receipt) return ['The checks have not been run.'];
  const limits: string[] = [];
  if (stale.length > 0) limits.push(`The receipt is stale: ${stale.join(', and ')}.`);
  if (outcomeOf(receipt) === 'failed') limits.push(`The last run failed: ${describeFailure(receipt)}.`);
  if (receipt.changedMeanwhile.length > 0) {
    limits.push(`These files changed while the checks ran: ${listed(receipt.changedMeanwhile)}.`);
  }
  return limits;
}

function reviewLimits(review: Review | null): string[] {
  if (!review) return ['No other session has reviewed the change.'];
  if (!review.independent) return ["The only review is the maker's own, which is not independent."];
  return [
    ...(review.current ? [] : ['The files have changed since the review.']),
    ...(review.findings.length > 0 ? [`The review has ${counted(review.findings.length, 'finding')}.`] : []),
  ];
}

function limitsOf(contract: Contract, assessment: Assessment, outside: string[], review: Review | null): string[] {
  const undecided = contract.criteria.length + contract.constraints.length;
  return [
    ...receiptLimits(contract, assessment),
    ...assessment.dropped.map(
      ({ command }) =>
        `The check "${command}" was changed or removed after it failed. The owner can accept that with: pantry-signals task accept`,
    ),
    ...(outside.length > 0 ? [`Changed outside the agreed scope: ${listed(outside)}.`] : []),
    ...(undecided > 0 ? [`No command decides ${counted(undecided, 'condition')} of the contract.`] : []),
    ...reviewLimits(review),
  ];
}

function reviewOf({ task }: OpenTask, tree: string): Review | null {
  const reviews = factsOf(task.facts, 'review');
  const review = reviews.findLast(({ independent }) => independent) ?? reviews.at(-1);
  if (!review) return null;
  const { by, at, independent, findings } = review;
  return { by, at, independent, findings, current: review.tree === tree };
}

/** Where the task stands in this checkout, from receipts and git alone. It runs nothing and writes nothing. */
export async function reportTask(open: OpenTask): Promise<TaskReport> {
  const { pantry, location, session, task } = open;
  const tree = await readTree(pantry, location);
  const [changes, publication] = await Promise.all([changesOf(open, tree), publicationOf(pantry, location, tree)]);
  const assessment = assess(task, tree.fingerprint, pantry.now());
  const { status, state, criteria, receipt, stale, block } = assessment;
  const review = reviewOf(open, tree.fingerprint);
  const own = new Set(changes.own);
  return {
    status,
    state,
    task: task.id,
    session,
    sessions: task.sessions,
    plan: task.plan,
    contract: task.contract,
    agreement: agreementOfTask(pantry, location, task),
    delivered: changes.own,
    changedBefore: changes.files?.filter((file) => !own.has(file)) ?? [],
    criteria,
    receipt: receipt && { ...receipt, current: stale.length === 0 },
    review,
    block,
    tried: triedOf(task),
    limits: limitsOf(task.contract, assessment, filesOutsideScope(task.contract, changes.own ?? []), review),
    publication,
    confirmed: knowledgeOf(task).confirmed,
    next: nextStepOf(task, assessment),
  };
}
