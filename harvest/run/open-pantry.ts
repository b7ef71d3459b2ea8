import { harnesses } from '@/adapters';
import { kinds } from '@/harvest/kinds';
import { createPantry, type Pantry } from '@/lib/core/pantry/pantry';
import type { Machine } from '@/lib/harness/harness';

/** The context for a command, page or hook: the owner's config, with every registered harness and kind. */
export function openPantry(env: Machine['env'] = process.env): Pantry {
  return createPantry({ harnesses, kinds }, env);
}
