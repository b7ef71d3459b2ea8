import { PantryError } from '@/lib/base/errors';
import { isPlaceholder } from '../contract/contract';
import { FAILURE_CLASSES, type FailureClass } from '../contract/facts';
import { cleanLine } from '../state/clean';
import type { OpenTask } from '../state/open';
import { recordFact } from '../state/record-fact';

function classNamed(name: string): FailureClass {
  const words = name
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
  const found = FAILURE_CLASSES.find((known) => known === words);
  if (found) return found;
  throw new PantryError('usage', `"${name}" is not a failure class. Use one of: ${FAILURE_CLASSES.join(', ')}.`);
}

/** Stops the task until the owner reopens it. */
export async function blockTask(open: OpenTask, input: { class: string; evidence: string }) {
  const failureClass = classNamed(input.class);
  const evidence = await cleanLine(open, input.evidence);
  if (evidence === null || isPlaceholder(evidence)) {
    throw new PantryError('usage', 'A block needs evidence: the error, or what you saw, that stops the work.');
  }
  const block = { class: failureClass, evidence };
  recordFact(open, { event: 'block', ...block });
  return block;
}
