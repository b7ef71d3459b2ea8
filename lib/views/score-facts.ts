import type { Db } from '@/db/connection';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { lastHarvest } from '@/lib/history/last-harvest';
import { type Facts, loadFacts } from '@/lib/scores/facts';
import { ownSessions } from '@/lib/scores/own-sessions';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { currentVerdicts } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';

const latest = new WeakMap<Db, { inputs: string; facts: Facts }>();

/** Changes when a signal is added, forgotten or blanked, and is far quicker than counting them by week. */
function checksumOfSignals({ $client }: Db): unknown {
  return $client.prepare('select count(*), total(at), total(octet_length(pattern)) from signals').raw().get();
}

/** `loadFacts` for a process that stays up. A verdict, or a harvest that logs nothing, does not recount the signals. */
export function currentFacts(pantry: Pantry, board: ProposalBoard): Facts {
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
  const verdicts = currentVerdicts(board.outcomes);
  return { ...facts, verdicts, sessions };
}
