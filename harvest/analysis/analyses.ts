import { compareText } from '@/lib/collections/collections';
import type { History } from '../detector';
import { type Analysis, analyse, toAnalysis } from './analyse';
import { withAnalysts } from './analysts';
import { readEntries, saveEntries } from './cache';

const loaded = new WeakMap<History, Promise<Analysis[]>>();

async function load({ pantry, db }: History): Promise<Analysis[]> {
  let { entries, missing } = readEntries(db);
  if (await withAnalysts(pantry, db, missing.length, async (offer) => offer(missing)))
    ({ entries, missing } = readEntries(db));
  // A few sessions need no thread, and a thread may have died on one.
  const fresh = missing.map((session) => analyse(db, session));
  saveEntries(db, fresh);
  return [...entries, ...fresh].map(toAnalysis).sort((a, b) => compareText(a.session, b.session));
}

/** The analysis of every session in the index, in the order of their ids. Only those that changed are analysed again. */
export function analysesOf(history: History): Promise<Analysis[]> {
  const analyses = loaded.get(history) ?? load(history);
  loaded.set(history, analyses);
  return analyses;
}
