import { PantryError } from '../errors/errors';
import { cleanLine } from './clean';
import type { OpenTask } from './open';
import { progressOf } from './progress';
import { recordFact } from './record-fact';

/** Lifts a block, and starts the counts of failed runs and sessions again. What was tried stays on record. */
export async function reopenTask(open: OpenTask, reason?: string): Promise<OpenTask> {
  // Otherwise it would be a way round the refusal to run the same failing checks again.
  if (!progressOf(open.task).block) throw new PantryError('refused', 'The task is not blocked: nothing to reopen.');
  return recordFact(open, { event: 'reopen', reason: await cleanLine(open, reason) });
}
