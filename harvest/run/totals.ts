import { count, isNull, max, sql } from 'drizzle-orm';
import { prepared } from '@/db/prepared';
import { events, prompts, proposals, sessions, signals } from '@/db/schema';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { LastHarvest } from '@/lib/history/last-harvest';
import { ownSignals } from '@/lib/signals/ledger/list';

/** How much the index holds. */
export interface Totals {
  /** The owner's own: children are left out. */
  sessions: number;
  prompts: number;
  signals: number;
  plans: number;
  lastPrompt: number;
  lastEvent: number;
  /** Rises whenever a session changes, even by the result of a command that it already had. */
  lastSave: number;
}

export function readTotals(pantry: Pantry): Totals {
  const db = openIndex(pantry);
  const rows = { value: count() };
  const values = {
    sessions: db.select(rows).from(sessions).where(isNull(sessions.parent)).get(),
    prompts: db.select(rows).from(prompts).get(),
    signals: db.select(rows).from(signals).where(ownSignals(pantry)).get(),
    plans: db.select(rows).from(proposals).get(),
    lastPrompt: db
      .select({ value: max(prompts.seq) })
      .from(prompts)
      .get(),
    lastEvent: db
      .select({ value: max(events.seq) })
      .from(events)
      .get(),
    lastSave: db.select({ value: sql<number>`max(rowid)` }).from(sessions).get(),
  };
  const read = (name: keyof Totals) => values[name]?.value ?? 0;
  return {
    sessions: read('sessions'),
    prompts: read('prompts'),
    signals: read('signals'),
    plans: read('plans'),
    lastPrompt: read('lastPrompt'),
    lastEvent: read('lastEvent'),
    lastSave: read('lastSave'),
  };
}

const hasRowAfter = (table: string, seq: string) =>
  `exists (select 1 from ${table} where session = sessions.id and +seq > :${seq} and harness = sessions.harness)`;
const READ_SINCE = `select count(*) from sessions
  where rowid > :lastSave and (${hasRowAfter('prompts', 'lastPrompt')} or ${hasRowAfter('events', 'lastEvent')})`;

/** How many sessions have gained a prompt or an event since `before`. */
export function sessionsReadSince(pantry: Pantry, before?: LastHarvest['readTo']): number {
  const since = { lastPrompt: 0, lastEvent: 0, lastSave: 0, ...before };
  return prepared<number>(openIndex(pantry), READ_SINCE).pluck().get(since) ?? 0;
}

/** The ids of the sessions that have changed in any way since `lastSave`. */
export function sessionsSavedSince(pantry: Pantry, lastSave = 0): Set<string> {
  const rows = openIndex(pantry).select({ id: sessions.id }).from(sessions).where(sql`rowid > ${lastSave}`).all();
  return new Set(rows.map(({ id }) => id));
}
