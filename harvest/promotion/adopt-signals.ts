// A signal's id is made from its source record. The same prompt can come back from another record: a side log after the
// index was lost, or a transcript that arrived late. Under a new id it would be logged twice, and escape its verdict.
import { and, eq, sql } from 'drizzle-orm';
import { signals } from '@/db/schema';
import type { History } from '@/harvest/kinds/detector';
import { groupBy, unique } from '@/lib/base/collections';
import { sessionKey } from '@/lib/history/sessions/key';
import { ownSignals } from '@/lib/signals/ledger/list';
import { PRIVATE_PATTERN } from '@/lib/signals/ledger/signal';
import { RECORDING_DELAY_MS } from '../ingest/recovered';
import { patternWriter } from './log-signals';
import type { Candidate } from './sightings';

/** In the order of their logging, which follows the order of the candidates. */
function harvestedIn({ pantry, db }: History, sessions: string[]) {
  const inSessions = sql`${signals.session} in (select value from json_each(${JSON.stringify(sessions)}))`;
  return db
    .select()
    .from(signals)
    .where(and(inSessions, eq(signals.source, 'harvest'), ownSignals(pantry)))
    .orderBy(sql`rowid`)
    .all();
}

/** Gives a sighting that seems new the id of a ledger line that says the same of its session and moment. */
export function adoptSignals(history: History, candidates: readonly Candidate[]): void {
  const all = candidates.flatMap(({ kind, sightings }) => sightings.map((sighting) => ({ kind, sighting })));
  const unlogged = all.filter(({ sighting }) => !sighting.isLogged);
  const lines = harvestedIn(history, unique(unlogged.map(({ sighting }) => sighting.session)));
  if (lines.length === 0) return;

  const claimed = new Set(all.map(({ sighting }) => sighting.signal));
  const linesOf = groupBy(lines, ({ harness, session }) => sessionKey(harness, session));
  const patternOf = patternWriter(history.pantry);
  const pairs = unlogged.flatMap(({ kind, sighting }) =>
    (linesOf.get(sessionKey(sighting.harness, sighting.session)) ?? [])
      .map((line) => ({ sighting, line, apart: Math.abs(line.at - sighting.at) }))
      .filter(({ line, apart }) => apart <= RECORDING_DELAY_MS && line.pattern === patternOf(sighting))
      // A private project's lines all read the same, so only their kind and time tell them apart.
      .filter(({ line }) => line.pattern !== PRIVATE_PATTERN || line.kind === kind),
  );
  for (const { sighting, line } of pairs.sort((a, b) => a.apart - b.apart)) {
    if (sighting.isLogged || claimed.has(line.id)) continue;
    claimed.add(line.id);
    sighting.signal = line.id;
    sighting.isLogged = true;
  }
}
