import { PantryError } from '@/lib/base/errors';
import type { CheckResult } from '../contract/facts';
import type { OpenTask } from '../state/open';
import { progressOf } from '../state/progress';
import { recordFact } from '../state/record-fact';

/** The checks that failed and then left the contract. Throws if there are none. */
export function checksToAccept({ task }: OpenTask): CheckResult[] {
  const { dropped } = progressOf(task);
  if (dropped.length > 0) return dropped;
  throw new PantryError('refused', 'No check was changed or removed after it failed: nothing to accept.');
}

/** Records the owner's yes to dropping those checks, which lifts the cap at PARTIALLY VERIFIED. */
export function acceptChange(open: OpenTask): OpenTask {
  return recordFact(open, { event: 'accept', keys: checksToAccept(open).map(({ key }) => key) });
}
