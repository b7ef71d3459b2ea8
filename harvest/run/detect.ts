import { prepared } from '@/db/prepared';
import type { OnProgress } from '@/harvest/ingest/progress';
import { kinds } from '@/harvest/kinds';
import type { DetectedKind, History } from '@/harvest/kinds/detector';
import { adoptSignals } from '@/harvest/promotion/adopt-signals';
import { logSignals } from '@/harvest/promotion/log-signals';
import type { Changes } from '@/harvest/promotion/plan-writer';
import { type Promotion, promote } from '@/harvest/promotion/promote';
import { type Candidate, signalOf, toCandidate } from '@/harvest/promotion/sightings';
import { withRefined } from '@/harvest/refine/patterns';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readRefined } from '@/lib/signals/refined/log';
import { loadHistory } from './history';

export interface Detection extends Promotion {
  /** Those seen in two sessions or more. */
  patterns: number;
}

/** Runs the detectors of these kinds, and joins what refine found to their patterns. */
export async function findCandidates(history: History, wanted: readonly DetectedKind[], onProgress?: OnProgress) {
  const logged = new Set(prepared<string>(history.db, 'select id from signals').pluck().all());
  const detectors = await Promise.all(wanted.map(async (kind) => ({ kind: kind.id, run: await kind.detector() })));
  let done = 0;
  onProgress?.({ stage: 'detecting', done, total: wanted.length });
  // They run side by side, since one may wait for a thread or for git.
  const found = detectors.map(async ({ kind, run }) => {
    const patterns = await run(history);
    onProgress?.({ stage: 'detecting', done: ++done, total: wanted.length });
    return patterns.map((pattern) => ({ kind, pattern }));
  });
  const { lines, problems } = readRefined(history.pantry);
  const candidates = withRefined(history, (await Promise.all(found)).flat(), lines, signalOf).map(({ kind, pattern }) =>
    toCandidate(history, kind, pattern, logged),
  );
  return { candidates, problems };
}

/** Logs the candidates' signals and promotes them. */
export function propose(history: History, candidates: readonly Candidate[], changed: Changes): Promotion {
  adoptSignals(history, candidates);
  const unlogged = logSignals(history.pantry, candidates);
  const promotion = promote(history, candidates, changed);
  return { ...promotion, problems: [...unlogged, ...promotion.problems] };
}

/** Finds and proposes the patterns of every kind, locked or not. */
export async function detect(pantry: Pantry, changed: Changes, onProgress: OnProgress): Promise<Detection> {
  const history = loadHistory(pantry);
  const { candidates, problems } = await findCandidates(history, kinds, onProgress);
  onProgress({ stage: 'writing', done: 0, total: 1 });
  const promotion = propose(history, candidates, changed);
  const patterns = candidates.filter(({ sessions }) => sessions > 1).length;
  return { ...promotion, patterns, problems: [...problems, ...promotion.problems] };
}
