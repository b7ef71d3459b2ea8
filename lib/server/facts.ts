import type { Db } from '@/db/connection';
import { lastHarvest } from '../harvest/last';
import { syncLedgers } from '../ledger/sync';
import { identityOf } from '../pantry/identity';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import type { Board } from '../proposals/board';
import { countedVerdicts, type Facts, loadFacts } from '../scores/facts';
import { ownSessions } from '../scores/own-sessions';

const latest = new WeakMap<Db, { inputs: string; facts: Facts }>();

/** Changes when a signal is added, forgotten or blanked, and is far quicker than counting them by week. */
function checksumOfSignals({ $client }: Db): unknown {
  return $client.prepare('select count(*), total(at), total(octet_length(pattern)) from signals').raw().get();
}

/** `loadFacts` for a process that stays up. A verdict, or a harvest that logs nothing, does not recount the signals. */
export function currentFacts(pantry: Pantry, board: Board): Facts {
  syncLedgers(pantry);
  const db = openIndex(pantry);
  const sessions = ownSessions(pantry);
  const scripted = sessions.filter((own) => own.scripted).map((own) => own.session);
  const harvest = lastHarvest(pantry);
  const troubledAt = harvest?.problems.length ? harvest.at : null;
  const inputs = JSON.stringify([
    checksumOfSignals(db),
    scripted,
    troubledAt,
    identityOf(pantry).ownIds,
    pantry.config,
  ]);
  const known = latest.get(db);
  const facts = known?.inputs === inputs ? known.facts : loadFacts(pantry, board, { synced: true });
  latest.set(db, { inputs, facts });
  const verdicts = countedVerdicts(pantry, board);
  return { ...facts, verdicts, sessions };
}
