import { messageOf } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { statIfExists } from '@/lib/base/files/text';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { cleanLines, cleanProse } from '@/lib/tasks/state/clean';
import { contractId } from '@/lib/tasks/state/receipt';
import { saveItem } from '../backlog/backlog';
import { closeWorktree, openWorktree, tipOf } from '../merge/worktree';
import { approve, withdrawApproval } from '../state/approvals';
import { setItemStatus } from '../state/backlog-file';
import { claimItem, type Lease } from '../state/lease';
import { type OutputLine, RunOutput } from '../state/output';
import { type Attempt, type Failure, isOver, MAX_ATTEMPTS, type Run } from '../state/run';
import { runFile, saveRun } from '../state/store';
import { breachOf, makeAttempt, runChecks } from './attempt';
import { type Bench, Halt } from './bench';
import { review } from './critic';
import type { RunPlan } from './plan';
import { reachNote } from './reach';

const STOP_POLL_MS = 250;

const QUESTIONS: Record<Failure['kind'], string> = {
  harness: 'Should it be tried on another harness, or with more time?',
  'no-change': 'Is this done already, or what should the goal say that it does not?',
  scope: 'Should the scope take in those files?',
  'changed-check': 'May the check itself change? Then name its file in the scope.',
  check: 'Is the check right, and can it pass in a fresh checkout?',
  blocker: "Is the critic's blocker real, and how do you want it settled?",
};

export interface WorkOptions {
  /** Started by `beat`, and so held to the budget. */
  isUnattended?: boolean;
  signal?: AbortSignal;
  onStart?(run: Run): void;
  onLine?(line: OutputLine): void;
}

/** Takes an attempt as far as it goes. Each step is saved, so a run that was stopped repeats none that it paid for. */
async function judge(bench: Bench, attempt: Attempt): Promise<void> {
  const { pantry, run, output } = bench;
  const save = (found: Partial<Attempt>) => {
    Object.assign(attempt, found);
    saveRun(pantry, run);
  };
  // The branch may have moved while the run was stopped, and receipts speak for one commit.
  const commit = (await tipOf(pantry, run)) ?? attempt.commit;
  save(commit === attempt.commit ? {} : { commit, results: null, verdict: null });
  if (!attempt.failure && !attempt.results) save({ failure: await breachOf(bench, attempt) });
  if (!attempt.failure && !attempt.results) save(await runChecks(bench));
  if (!attempt.failure && !attempt.verdict) {
    const verdict = await review(bench, attempt);
    const message = `The critic found: ${verdict.blockers.join(' ')}`;
    save({ verdict, failure: verdict.blockers.length > 0 ? { kind: 'blocker', message } : null });
  }
  if (attempt.failure) output.step(`Failed: ${attempt.failure.message}`);
}

/** The diagnosis and the one question, once the last attempt has failed. */
export function blockedAfter(attempts: readonly Attempt[]): Halt | null {
  const last = attempts.at(-1);
  if (!last?.failure || attempts.length < MAX_ATTEMPTS) return null;
  const diagnosis = attempts.map(({ failure }, place) => `Attempt ${place + 1}: ${failure?.message}`);
  return new Halt('blocked', diagnosis.join('\n'), last.question ?? QUESTIONS[last.failure.kind]);
}

/** Returns once an attempt has passed. Every other ending is a `Halt`. */
async function tryUntilPassed(bench: Bench): Promise<void> {
  const { pantry, run, previous } = bench;
  if (previous && !isOver(previous)) {
    await closeWorktree(pantry, previous);
    saveRun(pantry, { ...previous, status: 'discarded' });
  }
  await openWorktree(pantry, run);
  for (let attempt = run.attempts.at(-1); ; ) {
    const limit = attempt?.failure?.kind === 'no-change' && reachNote(bench.plan.proposal);
    if (limit) throw new Halt('blocked', `It changed nothing. ${limit}`, 'Will you apply it instead?');
    const block = blockedAfter(run.attempts);
    if (block) throw block;
    if (!attempt || attempt.failure) {
      attempt = await makeAttempt(bench);
      run.attempts.push(attempt);
    }
    await judge(bench, attempt);
    if (!attempt.failure) return;
  }
}

async function finish({ pantry, run, output }: Bench, halt: Halt | null): Promise<Run> {
  const status = halt === null ? 'review' : halt.kind === 'blocked' ? 'blocked' : 'stopped';
  const reason = halt && (status === 'blocked' ? halt.message : await output.clean(halt.message));
  await output.flush();
  return withLock(pantry, 'runs', () => {
    const ended = saveRun(pantry, { ...run, status, reason, question: halt?.question ?? null });
    if (halt?.kind === 'stopped') withdrawApproval(pantry, run);
    if (status !== 'stopped') setItemStatus(pantry, run, status);
    return ended;
  });
}

async function claim(pantry: Pantry, { item, worker, base }: RunPlan): Promise<Lease> {
  const workplace = { pantry, location: locateProject(item.project) };
  const checks = await cleanLines(workplace, item.contract.checks);
  const contract = { ...(await cleanProse(workplace, item.contract)), checks };
  const { project, id, proposal } = item;
  const { harness } = worker;
  return claimItem(pantry, {
    project,
    item: id,
    proposal,
    contract,
    contractId: contractId(item.contract),
    harness,
    base,
  });
}

/** Works a plan that the owner agreed to, until it waits for review, is blocked or is stopped. */
export async function workRun(pantry: Pantry, plan: RunPlan, options: WorkOptions = {}): Promise<Run> {
  guardDemo(pantry.env, { run: plan.worker.harness });
  const { run, previous, release } = await claim(pantry, plan);
  const stop = new AbortController();
  const poll = setInterval(() => {
    const isForgotten = !statIfExists(runFile(pantry, run, 'run.json'));
    if (isForgotten || statIfExists(runFile(pantry, run, 'stop'))) stop.abort();
  }, STOP_POLL_MS);
  try {
    const { isUnattended = false } = options;
    if (!isUnattended) {
      saveItem(pantry, { ...plan.item, status: 'ready' });
      approve(pantry, plan.item, { harness: plan.worker.harness, model: plan.worker.model ?? undefined });
    }
    options.onStart?.(run);
    const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
    const output = new RunOutput(pantry, run, options.onLine);
    const bench = { pantry, plan, run, previous, output, signal, isUnattended };
    const halt = await tryUntilPassed(bench).then(
      () => null,
      (error: unknown) => (error instanceof Halt ? error : new Halt('stopped', messageOf(error))),
    );
    return await finish(bench, halt);
  } finally {
    clearInterval(poll);
    release();
  }
}
