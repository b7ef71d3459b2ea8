import { harnesses } from '@/adapters';
import type { Machine } from '@/lib/harness/harness';
import { createPantry, type Pantry } from '@/lib/pantry/pantry';
import { kinds } from './kinds';

/** The context for a command, page or hook: the owner's config, with every registered harness and kind. */
export function openPantry(env: Machine['env'] = process.env): Pantry {
  return createPantry({ harnesses, kinds }, env);
}
