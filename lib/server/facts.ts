import type { Db } from '@/db/connection';
import { syncLedgers } from '../ledger/sync';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import type { Board } from '../proposals/board';
import { type Facts, loadFacts } from '../scores/facts';

const latest = new WeakMap<Db, { inputs: string; facts: Facts }>();

/** Changes with every write to the index, by this connection or any other. */
function versionOf({ $client }: Db): unknown[] {
  return [$client.pragma('data_version', { simple: true }), $client.prepare('select total_changes()').pluck().get()];
}

/** `loadFacts` for a process that stays up: the signals are counted again only when something has changed. */
export function currentFacts(pantry: Pantry, board: Board): Facts {
  syncLedgers(pantry);
  const db = openIndex(pantry);
  const inputs = JSON.stringify([versionOf(db), pantry.config, board.outcomes.map(({ id }) => id)]);
  const known = latest.get(db);
  if (known?.inputs === inputs) return known.facts;
  const facts = loadFacts(pantry, board, { synced: true });
  latest.set(db, { inputs, facts });
  return facts;
}
