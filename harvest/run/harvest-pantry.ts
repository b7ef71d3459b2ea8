import { harnesses } from '@/adapters';
import { kinds } from '@/harvest/kinds';
import { createPantry, type Pantry } from '@/lib/core/pantry/pantry';

/**
 * For a process that only harvests. `openPantry` loads the scores, to refresh the status after each outcome. A harvest
 * does that once, at its end, and most find nothing new.
 */
export function openHarvestPantry(): Pantry {
  return createPantry({ harnesses, kinds }, process.env);
}
