import { harnesses } from '@/adapters';
import { createPantry, type Pantry } from '@/lib/core/pantry/pantry';
import type { Machine } from '@/lib/harness/harness';
import { kinds } from './kinds';

/** The context for a command, page or hook: the owner's config, with every registered harness and kind. */
export function openPantry(env: Machine['env'] = process.env): Pantry {
  return createPantry({ harnesses, kinds }, env);
}
