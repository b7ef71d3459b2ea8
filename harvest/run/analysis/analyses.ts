import type { Db } from '@/db/connection';
import type { ClauseEncoder, SessionClauses } from '@/harvest/grouping';
import { compareText } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { loadAnalyser } from './analyse';
import { withAnalysts } from './analysts';
import { AnalysisCache } from './cache';

export interface Analyses {
  encoder: ClauseEncoder;
  /** In the order of their ids. Findings are by the name of their analysis. */
  sessions: (SessionClauses & { findings: Record<string, unknown[]> })[];
}

/** The analysis of every session in the index. Only those that changed are analysed again. */
export async function loadAnalyses(pantry: Pantry, db: Db): Promise<Analyses> {
  let cache = AnalysisCache.open(db);
  let { cached, missing } = cache.read();
  if (await withAnalysts(pantry, db, missing.length, async (offer) => offer(missing))) {
    cache = AnalysisCache.open(db);
    ({ cached, missing } = cache.read());
  }
  // A few sessions need no thread, and a thread may have died on one.
  const fresh = cache.save(missing.map(await loadAnalyser(db)));
  const sessions = [...cached, ...fresh]
    .map(({ session, findings, clauses }) => ({ session, findings: JSON.parse(findings), clauses }))
    .sort((a, b) => compareText(a.session, b.session));
  return { encoder: cache.encoder, sessions };
}
