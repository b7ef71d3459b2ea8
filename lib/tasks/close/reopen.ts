import { PantryError } from '@/lib/base/errors';
import { cleanLine } from '../state/clean';
import type { OpenTask } from '../state/open';
import { progressOf } from '../state/progress';
import { recordFact } from '../state/record-fact';

/** Lifts a block, and starts the counts of failed runs and sessions again. What was tried stays on record. */
export async function reopenTask(open: OpenTask, reason?: string): Promise<OpenTask> {
  // Otherwise it would be a way round the refusal to run the same failing checks again.
  if (!progressOf(open.task).block) throw new PantryError('refused', 'The task is not blocked: nothing to reopen.');
  return recordFact(open, { event: 'reopen', reason: await cleanLine(open, reason) });
}
