import { harnesses } from '@/adapters';
import { kinds } from '@/harvest/kinds';
import { createPantry, type Pantry } from '@/lib/core/pantry/pantry';
import type { Machine } from '@/lib/harness/harness';
import { refreshStatus } from '@/lib/scores/status/refresh';
import { loadBoard } from '@/lib/signals/proposals/board';

const afterCommit = (pantry: Pantry) => refreshStatus(pantry, loadBoard(pantry));

/** The context for a command or page: the owner's config, with every registered harness and kind. */
export function openPantry(env: Machine['env'] = process.env): Pantry {
  return createPantry({ harnesses, kinds, afterCommit }, env);
}
