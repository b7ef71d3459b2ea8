import type { Task } from '../state/load';
import { describeFailure } from '../state/progress';
import { outcomeOf } from '../state/receipt';
import type { Assessment } from './assess';

/** The one next step that the facts call for. */
export function nextStepOf({ contract }: Task, { block, receipt, stale, dropped, state }: Assessment): string {
  if (block) return `Wait for the owner to run task reopen (blocked: ${block.class}).`;
  if (state === 'complete') return 'Give the owner the output of task report.';
  if (contract.checks.length === 0) return 'Finish the work, then show the owner: the contract has no checks.';
  if (!receipt) return 'Do the work, then run task verify.';
  if (stale.length > 0) return 'Run task verify: the last receipt is stale.';
  if (outcomeOf(receipt) === 'failed') return `Find out why ${describeFailure(receipt)}.`;
  return dropped.length > 0 ? 'Ask the owner to accept the changed checks (task accept).' : 'Run task verify.';
}
