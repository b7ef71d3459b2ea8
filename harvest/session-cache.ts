import { and, eq } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { caches } from '@/db/schema';
import { RELEASE } from '@/lib/pantry/release';
import type { History } from './detector';

/** Something that is worked out from one session's rows alone. */
export interface SessionAnalysis<T> {
  name: string;
  /** Raise it with any change to what `analyse` gives. A new release starts afresh anyway. */
  version: number;
  /** Its result must survive JSON. */
  analyse(session: string): T;
  /** The ids of the sessions wanted. All, by default. */
  only?: ReadonlySet<string>;
}

const stampsByHistory = new WeakMap<History, Map<string, string>>();

/** For each session id, a value that changes when the session gains, loses or completes a row. */
function readStamps(db: Db): Map<string, string> {
  // Each part is read from an index alone.
  const rows = (table: string) =>
    `select session, count(*) || ':' || sum(seq) || ':' || max(at) from ${table} group by session`;
  const query = `${rows('prompts')} union all ${rows('events')}`;
  const stamps = new Map<string, string>();
  for (const [session, part] of db.$client.prepare<[], [string, string]>(query).raw().iterate()) {
    stamps.set(session, `${stamps.get(session) ?? ''} ${part}`);
  }
  return stamps;
}

export function sessionStamps(history: History): ReadonlyMap<string, string> {
  const stamps = stampsByHistory.get(history) ?? readStamps(history.db);
  stampsByHistory.set(history, stamps);
  return stamps;
}

/** The analysis of every session in the index, by session id. Only those that changed are analysed again. */
export function analyseSessions<T>(
  history: History,
  { name, version, analyse, only }: SessionAnalysis<T>,
): Map<string, T> {
  const { db } = history;
  const stamps = sessionStamps(history);
  const cached = new Map(
    db.$client.prepare<[string], [string, string]>('select key, value from caches where name = ?').raw().all(name),
  );
  const write = db.$client.prepare('insert or replace into caches (name, key, value) values (?, ?, ?)');
  const results = new Map<string, T>();
  const refresh = () => {
    for (const [session, rows] of stamps) {
      if (only && !only.has(session)) continue;
      const stamp = `${RELEASE} ${version}${rows}\n`;
      const stored = cached.get(session);
      const isFresh = stored?.startsWith(stamp);
      const result: T = stored && isFresh ? JSON.parse(stored.slice(stamp.length)) : analyse(session);
      if (!isFresh) write.run(name, session, stamp + JSON.stringify(result));
      results.set(session, result);
    }
    for (const gone of cached.keys())
      if (!stamps.has(gone))
        db.delete(caches)
          .where(and(eq(caches.name, name), eq(caches.key, gone)))
          .run();
  };
  db.transaction(refresh, { behavior: 'immediate' });
  return results;
}
