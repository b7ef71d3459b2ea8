// A session's analysis is kept until its rows change.
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { RELEASE } from '@/lib/pantry/release';

/** Raise it with any change to an analysis, such as a new word in a vocabulary. A new release starts afresh anyway. */
const ANALYSIS_VERSION = 14;
const NAME = 'analysis';

export interface Entry {
  session: string;
  /** Changes when the session gains, loses or completes a row. */
  stamp: string;
  text: string;
}

function readStamps(db: Db, only?: { session: string }): Map<string, string> {
  const where = only ? 'where session = :session' : '';
  // Each part is read from an index alone.
  const rows = (table: string) => `select session, count(*) || ':' || sum(seq) from ${table} ${where} group by session`;
  // A row is completed in place. Its session is then saved again, which gives that a new rowid.
  const saves = `select id as session, rowid from sessions ${where}`;
  const query = prepared<[string, string]>(db, `${rows('prompts')} union all ${rows('events')} union all ${saves}`);
  const stamps = new Map<string, string>();
  for (const [session, part] of only ? query.raw().all(only) : query.raw().all()) {
    stamps.set(session, `${stamps.get(session) ?? `${RELEASE} ${ANALYSIS_VERSION}`} ${part}`);
  }
  return stamps;
}

export function stampOfSession(db: Db, session: string): string {
  return readStamps(db, { session }).get(session) ?? '';
}

function inTransaction<T>(db: Db, items: readonly T[], change: (item: T) => void): void {
  if (items.length > 0) db.transaction(() => items.forEach(change), { behavior: 'immediate' });
}

/** The entries that still hold, and the sessions that have none. Other entries are dropped. */
export function readEntries(db: Db): { entries: Entry[]; missing: string[] } {
  const missing = readStamps(db);
  const entries: Entry[] = [];
  const outdated: string[] = [];
  const rows = prepared<[string, string]>(db, 'select key, value from caches where name = ?').raw();
  for (const [session, value] of rows.all(NAME)) {
    const stamp = missing.get(session);
    if (stamp !== undefined && value.startsWith(`${stamp}\n`)) {
      entries.push({ session, stamp, text: value.slice(stamp.length + 1) });
      missing.delete(session);
    } else outdated.push(session);
  }
  const remove = prepared(db, 'delete from caches where name = ? and key = ?');
  inTransaction(db, outdated, (session) => remove.run(NAME, session));
  return { entries, missing: [...missing.keys()] };
}

export function saveEntries(db: Db, entries: readonly Entry[]): void {
  const write = prepared(db, 'insert or replace into caches (name, key, value) values (?, ?, ?)');
  inTransaction(db, entries, ({ session, stamp, text }) => write.run(NAME, session, `${stamp}\n${text}`));
}
