import { messageOf } from '../errors/errors';
import type { PendingStep } from '../harness/connector';
import type { Pantry } from '../pantry/pantry';
import type { Location } from '../projects/locate';
import { siteOf } from './site';

/** What the owner still has to do in each connected harness. */
export async function pendingSteps(
  pantry: Pantry,
  location: Location,
  ids: readonly string[],
): Promise<(PendingStep & { harness: string })[]> {
  const site = siteOf(pantry, location);
  const steps = [];
  for (const harness of pantry.harnesses.filter(({ id }) => ids.includes(id))) {
    const connector = await harness.connector();
    try {
      steps.push(...connector.pendingSteps(site).map((step) => ({ harness: harness.id, ...step })));
    } catch (error) {
      steps.push({ harness: harness.id, what: 'Its settings could not be checked.', fix: messageOf(error) });
    }
  }
  return steps;
}
