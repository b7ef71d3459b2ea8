import { messageOf } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { overrunOf } from '@/lib/core/rules/limits';
import { Rulebook } from '@/lib/core/rules/rulebook';
import type { PendingStep } from '@/lib/harness/connector';
import { hasHooks } from '@/lib/harness/harness';
import { siteOf } from './site';

/** What the owner still has to do in each connected harness. */
export async function pendingSteps(
  pantry: Pantry,
  location: Location,
  ids: readonly string[],
): Promise<(PendingStep & { harness: string })[]> {
  const site = siteOf(pantry, location);
  const books = [site.project, null].map((scope) => new Rulebook(pantry, scope));
  const steps = [];
  for (const harness of pantry.harnesses.filter(hasHooks).filter(({ id }) => ids.includes(id))) {
    const overruns = books.flatMap((book) => overrunOf(book, harness) ?? []);
    steps.push(...overruns.map(({ what, fix }) => ({ harness: harness.id, what: `${what}.`, fix })));
    const connector = await harness.connector();
    try {
      steps.push(...connector.pendingSteps(site).map((step) => ({ harness: harness.id, ...step })));
    } catch (error) {
      steps.push({ harness: harness.id, what: 'Its settings could not be checked.', fix: messageOf(error) });
    }
  }
  return steps;
}
