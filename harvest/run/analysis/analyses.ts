import type { Glossary } from '@/harvest/grouping/glossary';
import type { PackedTurns } from '@/harvest/grouping/packed-turns';
import type { History } from '@/harvest/kinds/detector';
import { compareText } from '@/lib/base/collections';
import { analyse, type Findings } from './analyse';
import { withAnalysts } from './analysts';
import { AnalysisCache } from './cache';

export interface Analyses {
  glossary: Glossary;
  /** In the order of their ids. */
  sessions: (PackedTurns & { session: string; findings: Findings })[];
}

const loaded = new WeakMap<History, Promise<Analyses>>();

async function load({ pantry, db }: History): Promise<Analyses> {
  let cache = AnalysisCache.open(db);
  let { cached, missing } = cache.read();
  if (await withAnalysts(pantry, db, missing.length, async (offer) => offer(missing))) {
    cache = AnalysisCache.open(db);
    ({ cached, missing } = cache.read());
  }
  // A few sessions need no thread, and a thread may have died on one.
  const fresh = cache.save(missing.map((session) => analyse(db, session)));
  const sessions = [...cached, ...fresh]
    .map(({ session, findings, texts, numbers }) => ({ session, findings: JSON.parse(findings), texts, numbers }))
    .sort((a, b) => compareText(a.session, b.session));
  return { glossary: cache.glossary, sessions };
}

/** The analysis of every session in the index. Only those that changed are analysed again. */
export function analysesOf(history: History): Promise<Analyses> {
  const analyses = loaded.get(history) ?? load(history);
  loaded.set(history, analyses);
  return analyses;
}
