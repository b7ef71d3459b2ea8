import { MINUTE } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Offer } from '../agent/offers';
import { type HarnessResult, runHarness } from '../agent/run-harness';
import { charging, readBudget } from '../state/budget';
import type { RunOutput } from '../state/output';
import { plusUsage, type Run } from '../state/run';
import { saveRun } from '../state/store';
import type { RunPlan } from './plan';

/** A run under way. Its steps change `run`, and save it. */
export interface Bench {
  pantry: Pantry;
  plan: RunPlan;
  run: Run;
  previous: Run | undefined;
  output: RunOutput;
  signal: AbortSignal;
  isUnattended: boolean;
}

/** Ends the run for now, at the cost of no attempt. `waits` is for what passes by itself, so `beat` comes back to it. */
export class Halt extends Error {
  constructor(
    readonly kind: 'waits' | 'stopped' | 'blocked',
    message: string,
    readonly question: string | null = null,
  ) {
    super(message);
  }
}

export function haltIfStopped({ signal }: Bench): void {
  if (signal.aborted) throw new Halt('stopped', 'You stopped it.');
}

const wasUnavailable = (result: HarnessResult) =>
  !result.ok && ['not-installed', 'not-logged-in', 'rate-limited'].includes(result.failure);

/** One call of a harness, within the caps. Only a failure that the work is to blame for comes back as a result. */
export async function callHarness(
  bench: Bench,
  { harness, model }: Pick<Offer, 'harness' | 'model'>,
  rights: 'edit' | 'read-only',
  prompt: string,
): Promise<HarnessResult> {
  const { pantry, plan, run, output, signal } = bench;
  haltIfStopped(bench);
  const budget = bench.isUnattended ? readBudget(pantry, run.id) : null;
  if (budget?.exhausted) throw new Halt('waits', budget.exhausted);
  const leftOfRun = plan.caps.costUsd - (run.spent.costUsd ?? 0);
  const leftOfDay = budget ? budget.limits.costUsd - budget.used.costUsd : Infinity;

  const capUsd = Math.min(leftOfRun, leftOfDay);
  const start = () =>
    runHarness(pantry, {
      ...{ harness, model, rights, prompt, signal },
      folder: run.worktree,
      timeoutMs: plan.caps.minutes * MINUTE,
      maxCostUsd: capUsd,
      onActivity: (activity) => output.activity(activity),
    });
  const result = await charging(pantry, { run: run.id, capUsd }, start, wasUnavailable);
  const isUnavailable = wasUnavailable(result);
  run.spent = plusUsage(run.spent, result.usage);
  if (!isUnavailable && typeof result.usage?.costUsd !== 'number') run.isCostPartial = true;
  saveRun(pantry, run);
  if (result.ok) return result;

  haltIfStopped(bench);
  if (isUnavailable) throw new Halt('waits', result.message);
  if ((run.spent.costUsd ?? 0) >= plan.caps.costUsd) {
    const question = 'Should the goal be split, or runs.costUsd raised?';
    throw new Halt('blocked', `It reached the cap of $${plan.caps.costUsd} for one run.`, question);
  }
  const exhausted = budget && readBudget(pantry, run.id).exhausted;
  if (exhausted) throw new Halt('waits', exhausted);
  return result;
}
