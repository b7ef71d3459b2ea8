import { signals } from '@/db/schema';
import type { Problem } from '@/lib/errors/errors';
import type { NearMiss } from '@/lib/harvest/last';
import type { KindState } from '@/lib/kinds/states';
import { syncLedgers } from '@/lib/ledger/sync';
import type { Pantry } from '@/lib/pantry/pantry';
import { countSessions } from '@/lib/proposals/proposal';
import { loadHistory } from './history';
import { kinds } from './kinds';
import type { OnProgress } from './progress';
import { logSignals } from './promotion/log-signals';
import { promote } from './promotion/promote';
import { type Candidate, toCandidate } from './promotion/sightings';

export interface Detection {
  /** Those seen in two sessions or more. */
  patterns: number;
  nearMisses: NearMiss[];
  problems: Problem[];
}

interface Options {
  states: readonly KindState[];
  privacyChanged: boolean;
  onProgress: OnProgress;
}

/** Runs every kind's detector, locked or not, logs their signals and promotes their patterns. */
export async function detect(pantry: Pantry, { states, privacyChanged, onProgress }: Options): Promise<Detection> {
  const history = loadHistory(pantry, states);
  const logged = new Set(
    history.db
      .select({ id: signals.id })
      .from(signals)
      .values()
      .map(([id]) => String(id)),
  );
  let candidates: Candidate[] = [];
  for (const [done, kind] of kinds.entries()) {
    onProgress({ stage: 'detecting', done, total: kinds.length });
    const patterns = await (await kind.detector())(history);
    candidates = candidates.concat(patterns.map((pattern) => toCandidate(history, kind.id, pattern, logged)));
  }

  onProgress({ stage: 'writing', done: 0, total: 1 });
  const unlogged = logSignals(pantry, candidates, logged);
  syncLedgers(pantry);
  const { nearMisses, problems } = promote(history, candidates, { privacyChanged });
  return {
    patterns: candidates.filter(({ sightings }) => countSessions(sightings) > 1).length,
    nearMisses,
    problems: [...unlogged, ...problems],
  };
}
