// Who answers the packets: one of the owner's harnesses, or in the demo nobody.
import { madeUpReply } from '@/harvest/refine/answers/made-up';
import { PantryError } from '@/lib/base/errors';
import { isDemo } from '@/lib/base/files/demo-guard';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Offer, offersByUse, requireOffer } from '@/lib/runs/agent/offers';
import { runHarness } from '@/lib/runs/agent/run-harness';
import type { Ask } from './run';

const TIMEOUT_MS = 15 * 60_000;

export interface Refiner extends Pick<Offer, 'harness' | 'name' | 'model'> {
  /** In the demo. Say so wherever its answers are shown. */
  madeUp: boolean;
}

const MADE_UP: Refiner = { harness: 'demo', name: 'made-up answers', model: null, madeUp: true };

const refinerOf = ({ harness, name, model }: Offer): Refiner => ({ harness, name, model, madeUp: false });

/** The installed harnesses that can be held to no tools. The one that the owner used last comes first. */
export async function listRefiners(pantry: Pantry, model?: string): Promise<Refiner[]> {
  if (isDemo(pantry.env)) return [MADE_UP];
  return (await offersByUse(pantry, { rights: 'none', model })).map(refinerOf);
}

export async function chooseRefiner(
  pantry: Pantry,
  { harness, model }: { harness?: string; model?: string },
): Promise<Refiner> {
  if (harness !== undefined && !isDemo(pantry.env))
    return refinerOf((await requireOffer(pantry, harness, { rights: 'none', model })).offer);
  const [first] = await listRefiners(pantry, model);
  if (first) return first;
  const programs = await Promise.all(pantry.harnesses.map(async (one) => (await one.headless?.())?.program ?? []));
  throw new PantryError(
    'not-found',
    `Refine found none of ${programs.flat().join(', ')} on the PATH and ready to start. For any other model, use "pantry-signals refine --packet".`,
  );
}

export function askerFor(pantry: Pantry, { harness, model }: Refiner): Ask {
  if (isDemo(pantry.env))
    return async (_, packet) => ({ ok: true, reply: madeUpReply(packet), model: null, usage: null });
  return (prompt, _, signal) =>
    runHarness(pantry, { harness, model, prompt, rights: 'none', timeoutMs: TIMEOUT_MS, signal });
}
