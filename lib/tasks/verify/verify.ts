import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { type CheckResult, factsOf } from '../contract/facts';
import { filesOutsideScope } from '../contract/scope';
import { cleanLine, cleanLines, cleanProse, cleanTail, redactedCheckNote } from '../state/clean';
import { type OpenTask, openTask } from '../state/open';
import { describeFailure, MAX_FAILED_CYCLES } from '../state/progress';
import { checkKey, contractId, failureSignature, outcomeOf } from '../state/receipt';
import { recordFact } from '../state/record-fact';
import { filesThatDiffer, placeOf, readTree, type Tree } from '../state/tree';
import { type Assessment, assess } from './assess';
import { changesOf } from './changes';
import { runCheck } from './run-check';

export const DEFAULT_TIMEOUT_SECONDS = 600;
const MAX_LISTED_FILES = 200;

const STUCK_STEPS = [
  'List your assumptions.',
  'Test the weakest one on its own.',
  'Change the approach.',
  'Move up a model.',
  'Ask the owner.',
];

export interface VerifyOptions {
  hypothesis?: string;
  /** For each check. */
  timeoutMs: number;
  onCheck?(command: string): void;
}

export interface Verification extends Assessment {
  outcome: ReturnType<typeof outcomeOf>;
  /** Empty unless this run failed in the same way as an earlier one. */
  stuckSteps: string[];
  /** How many more failed runs block the task. */
  cyclesLeft: number;
}

const comparable = (text: string | null) =>
  text
    ?.toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim() ?? '';

function refuseToSpin({ block, failedCycles, receipt, stale }: Assessment, hypothesis: string | null): void {
  if (block) {
    throw new PantryError(
      'refused',
      `The task is blocked (${block.class}) and waits for the owner: ${block.evidence}\nThe owner lifts that with: pantry-signals task reopen`,
    );
  }
  if (!receipt || receipt !== failedCycles.at(-1) || stale.length > 0) return;
  const used = ['', ...failedCycles.map((cycle) => comparable(cycle.hypothesis))];
  if (!used.includes(comparable(hypothesis))) return;
  throw new PantryError(
    'refused',
    `Nothing has changed since the last run failed (${describeFailure(receipt)})${hypothesis ? ', and that hypothesis has been tried' : ''}.\nChange the work, or say what this run would test: pantry-signals task verify --hypothesis "…"`,
  );
}

async function runChecks(open: OpenTask, { timeoutMs, onCheck }: VerifyOptions): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of open.task.contract.checks) {
    const command = (await cleanLine(open, check)) ?? '';
    onCheck?.(command);
    const { output, ...run } = await runCheck(check, { cwd: open.location.checkout, env: open.pantry.env, timeoutMs });
    results.push({ key: checkKey(check), command, ...run, tail: await cleanTail(open, output) });
  }
  return results;
}

/**
 * Whether the work changed under the checks, so that they may never have seen it as it is now. An untracked file, or
 * one that changed during the previous run too, is taken to be their own output.
 */
async function wasEditedMeanwhile(open: OpenTask, before: Tree, after: Tree): Promise<boolean> {
  const output = factsOf(open.task.facts, 'receipt').at(-1)?.changedMeanwhile ?? [];
  const edited = filesThatDiffer(before, after)
    .slice(0, MAX_LISTED_FILES)
    .filter((file) => before.tracked.has(file));
  return (await cleanLines(open, edited)).some((file) => !output.includes(file));
}

/** Runs the contract's checks in the checkout, and writes the receipt. For the command line alone. */
export async function verifyTask(open: OpenTask, options: VerifyOptions): Promise<Verification> {
  const { pantry, location, session } = open;
  const { contract } = open.task;
  const redacted = redactedCheckNote(pantry, contract.checks);
  if (redacted) throw new PantryError('refused', redacted);
  const hypothesis = await cleanLine(open, options.hypothesis);
  const before = await readTree(pantry, location);
  refuseToSpin(assess(open.task, before.fingerprint, pantry.now()), hypothesis);

  recordFact(open, { event: 'checking', until: iso(pantry.now() + options.timeoutMs * contract.checks.length) });
  const results = await runChecks(open, options);
  const outcome = outcomeOf({ results });
  const after = await readTree(pantry, location);
  // As a rule the receipt is for the tree as the checks left it, or one that writes a log would never be current.
  const checked = outcome === 'passed' && (await wasEditedMeanwhile(open, before, after)) ? before : after;
  const { own } = await changesOf(open, after);
  const changed = own && unique([...filesOutsideScope(contract, own), ...own]).slice(0, MAX_LISTED_FILES);
  const changedMeanwhile = filesThatDiffer(before, after).slice(0, MAX_LISTED_FILES);

  // Checks take time, in which the plan may have been edited.
  const { task } = recordFact(openTask(pantry, location, session), {
    event: 'receipt',
    ...placeOf(checked),
    contract: { ...(await cleanProse(open, contract)), checks: results.map(({ command }) => command) },
    contractId: contractId(contract),
    hypothesis,
    results,
    changed: changed && (await cleanLines(open, changed)),
    changedMeanwhile: await cleanLines(open, changedMeanwhile),
  });
  const assessment = assess(task, after.fingerprint, pantry.now());
  const signatures = assessment.failedCycles.map(failureSignature);
  const isStuck = outcome === 'failed' && signatures.slice(0, -1).includes(signatures.at(-1) ?? '');
  return {
    outcome,
    ...assessment,
    stuckSteps: isStuck ? STUCK_STEPS : [],
    cyclesLeft: Math.max(0, MAX_FAILED_CYCLES - signatures.length),
  };
}
