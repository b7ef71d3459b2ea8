// A signal's id is made from its source record. The same prompt can come back from another record: a side log after the
// index was lost, or a transcript that arrived late. Under a new id it would be logged twice, and escape its verdict.
import { and, eq, sql } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { groupBy, unique } from '@/lib/collections/collections';
import { ownSignals } from '@/lib/ledger/list';
import { sessionKey } from '@/lib/sessions/key';
import type { History } from '../detector';
import { RECORDING_DELAY_MS } from '../ingest/recovered';
import { patternWriter } from './log-signals';
import type { Candidate } from './sightings';

function harvestedIn({ pantry, db }: History, sessions: string[]) {
  const inSessions = sql`${signals.session} in (select value from json_each(${JSON.stringify(sessions)}))`;
  return db
    .select()
    .from(signals)
    .where(and(inSessions, eq(signals.source, 'harvest'), ownSignals(pantry)))
    .orderBy(signals.at, signals.id)
    .all();
}

/** Gives a sighting that seems new the id of a ledger line that says the same of its session and moment. */
export function adoptSignals(history: History, candidates: readonly Candidate[]): void {
  const sightings = candidates.flatMap((candidate) => candidate.sightings);
  const unlogged = sightings.filter(({ isLogged }) => !isLogged);
  const lines = harvestedIn(history, unique(unlogged.map(({ session }) => session)));
  if (lines.length === 0) return;

  const linesOf = groupBy(lines, ({ harness, session }) => sessionKey(harness, session));
  const claimed = new Set(sightings.map(({ signal }) => signal));
  const patternOf = patternWriter(history.pantry);
  for (const sighting of unlogged) {
    const line = linesOf
      .get(sessionKey(sighting.harness, sighting.session))
      ?.find(
        ({ id, at, pattern }) =>
          !claimed.has(id) && Math.abs(at - sighting.at) <= RECORDING_DELAY_MS && pattern === patternOf(sighting),
      );
    if (!line) continue;
    claimed.add(line.id);
    sighting.signal = line.id;
    sighting.isLogged = true;
  }
}
