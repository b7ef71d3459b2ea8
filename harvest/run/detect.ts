import { prepared } from '@/db/prepared';
import type { OnProgress } from '@/harvest/ingest/progress';
import { kinds } from '@/harvest/kinds';
import { adoptSignals } from '@/harvest/promotion/adopt-signals';
import { logSignals } from '@/harvest/promotion/log-signals';
import type { ChangedSettings } from '@/harvest/promotion/plan-writer';
import { type Promotion, promote } from '@/harvest/promotion/promote';
import { signalOf, toCandidate } from '@/harvest/promotion/sightings';
import { withRefined } from '@/harvest/refine/patterns';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readRefined } from '@/lib/signals/refined/log';
import { loadHistory } from './history';

export interface Detection extends Promotion {
  /** Those seen in two sessions or more. */
  patterns: number;
}

/** Runs every kind's detector, locked or not, logs their signals and promotes their patterns. */
export async function detect(pantry: Pantry, changed: ChangedSettings, onProgress: OnProgress): Promise<Detection> {
  const history = loadHistory(pantry);
  const logged = new Set(prepared<string>(history.db, 'select id from signals').pluck().all());
  const detectors = await Promise.all(kinds.map(async (kind) => ({ kind: kind.id, run: await kind.detector() })));
  let done = 0;
  onProgress({ stage: 'detecting', done, total: kinds.length });
  // They run side by side, since one may wait for a thread or for git.
  const found = detectors.map(async ({ kind, run }) => {
    const patterns = await run(history);
    onProgress({ stage: 'detecting', done: ++done, total: kinds.length });
    return patterns.map((pattern) => ({ kind, pattern }));
  });
  const refined = readRefined(pantry);
  const candidates = withRefined(history, (await Promise.all(found)).flat(), refined.lines, signalOf).map(
    ({ kind, pattern }) => toCandidate(history, kind, pattern, logged),
  );

  onProgress({ stage: 'writing', done: 0, total: 1 });
  adoptSignals(history, candidates);
  const unlogged = logSignals(pantry, candidates);
  const promotion = promote(history, candidates, changed);
  const patterns = candidates.filter(({ sessions }) => sessions > 1).length;
  return { ...promotion, patterns, problems: [...refined.problems, ...unlogged, ...promotion.problems] };
}
