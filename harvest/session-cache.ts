import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { compareText } from '@/lib/collections/collections';
import { RELEASE } from '@/lib/pantry/release';
import type { History } from './detector';

/** Raise it with any change to what is cached here, such as a new word in a vocabulary. A new release starts afresh anyway. */
const ANALYSIS_VERSION = 13;

const stampsByHistory = new WeakMap<History, Map<string, string>>();

/** For each session id, a value that changes when the session gains, loses or completes a row. */
function readStamps(db: Db): Map<string, string> {
  // Each part is read from an index alone.
  const rows = (table: string) =>
    `select session, count(*) || ':' || sum(seq) || ':' || max(at) from ${table} group by session`;
  const stamps = new Map<string, string>();
  for (const [session, part] of prepared<[string, string]>(db, `${rows('prompts')} union all ${rows('events')}`)
    .raw()
    .all()) {
    stamps.set(session, `${stamps.get(session) ?? `${RELEASE} ${ANALYSIS_VERSION}`} ${part}`);
  }
  return stamps;
}

/** JSON that was worked out from one session's rows alone, kept until those rows change. */
export class SessionCache {
  private readonly db: Db;
  private readonly stamps: ReadonlyMap<string, string>;

  constructor(
    history: History,
    private readonly name: string,
  ) {
    const stamps = stampsByHistory.get(history) ?? readStamps(history.db);
    stampsByHistory.set(history, stamps);
    this.db = history.db;
    this.stamps = stamps;
  }

  /** Visits each entry that still holds, and returns the sessions that have none. */
  read(visit: (session: string, json: string) => void): string[] {
    const missing = new Set(this.stamps.keys());
    const outdated: string[] = [];
    const entries = prepared<[string, string]>(this.db, 'select key, value from caches where name = ?').raw();
    for (const [session, value] of entries.iterate(this.name)) {
      const stamp = `${this.stamps.get(session)}\n`;
      if (value.startsWith(stamp) && missing.delete(session)) visit(session, value.slice(stamp.length));
      else outdated.push(session);
    }
    const remove = prepared(this.db, 'delete from caches where name = ? and key = ?');
    this.inTransaction(outdated, (session) => remove.run(this.name, session));
    return [...missing];
  }

  save(entries: readonly (readonly [session: string, json: string])[]): void {
    const write = prepared(this.db, 'insert or replace into caches (name, key, value) values (?, ?, ?)');
    this.inTransaction(entries, ([session, json]) =>
      write.run(this.name, session, `${this.stamps.get(session)}\n${json}`),
    );
  }

  private inTransaction<T>(items: readonly T[], change: (item: T) => void): void {
    if (items.length > 0) this.db.transaction(() => items.forEach(change), { behavior: 'immediate' });
  }
}

export interface SessionAnalysis<T> {
  name: string;
  /** Its result must survive JSON. */
  analyse(session: string): T;
  /** The ids of the sessions wanted. All, by default. */
  only?: ReadonlySet<string>;
}

/** The analysis of every session in the index, in the order of their ids. Only those that changed are analysed again. */
export function analyseSessions<T>(history: History, { name, analyse, only }: SessionAnalysis<T>): Map<string, T> {
  const cache = new SessionCache(history, name);
  const isWanted = (session: string) => only?.has(session) ?? true;
  const results: [string, T][] = [];
  const missing = cache.read((session, json) => isWanted(session) && results.push([session, JSON.parse(json)]));
  const analysed = missing.filter(isWanted).map((session): [string, T] => [session, analyse(session)]);
  cache.save(analysed.map(([session, result]) => [session, JSON.stringify(result)]));
  return new Map([...results, ...analysed].sort(([a], [b]) => compareText(a, b)));
}
