import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { ClauseEncoder, type ReadClauses, type SessionClauses, type Shelf } from '@/harvest/grouping';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { RELEASE } from '@/lib/core/pantry/release';
import { readStamps } from './stamps';

/** Raise it with any change to an analysis or to grouping, such as a new word. A new release starts afresh anyway. */
const ANALYSIS_VERSION = 23;
const VERSION = `${RELEASE} ${ANALYSIS_VERSION}`;
const GLOSSARY = 'glossary';
const GROUPS = 'groups';

/** An analysis as it was just made. It can pass between threads. */
export interface Fresh {
  session: string;
  stamp: string;
  /** JSON. */
  findings: string;
  clauses: ReadClauses;
}

export type Cached = Pick<Fresh, 'findings'> & SessionClauses;

type Row = [session: string, stamp: string, findings: string, texts: Buffer, bytes: Buffer];

const READ = 'select session, stamp, findings, cast(texts as blob), numbers from analyses';
const WRITE =
  'insert or replace into analyses (session, stamp, findings, texts, numbers) values (?, ?, ?, cast(? as text), ?)';

/** Keeps each session's analysis until its rows change. The caller holds the `harvest` lock. */
export class AnalysisCache {
  private constructor(
    private readonly db: Db,
    readonly encoder: ClauseEncoder,
    private savedWords: number,
  ) {}

  /** Empties it if its glossary is lost or of another version, since the numbers then mean nothing. */
  static open(db: Db): AnalysisCache {
    const words: string[] | null = JSON.parse(readCache(db, GLOSSARY, VERSION) ?? 'null');
    if (words) return new AnalysisCache(db, new ClauseEncoder(words), words.length);
    db.$client.exec(`delete from analyses; delete from caches where name in ('${GLOSSARY}', '${GROUPS}')`);
    return new AnalysisCache(db, new ClauseEncoder(), 0);
  }

  /** The analyses that still hold, and the sessions that have none. Other analyses are dropped. */
  read(): { cached: Cached[]; missing: string[] } {
    const missing = readStamps(this.db);
    const cached: Cached[] = [];
    const outdated: string[] = [];
    for (const [session, stamp, findings, texts, bytes] of prepared<Row>(this.db, READ).raw().all()) {
      if (stamp === missing.get(session) && missing.delete(session)) {
        cached.push({ session, findings, clauses: { texts, bytes } });
      } else outdated.push(session);
    }
    const remove = prepared(this.db, 'delete from analyses where session in (select value from json_each(?))');
    if (outdated.length > 0) remove.run(JSON.stringify(outdated));
    return { cached, missing: [...missing.keys()] };
  }

  save(analyses: readonly Fresh[]): Cached[] {
    const saveAll = () => {
      const saved = analyses.map(({ session, stamp, findings, clauses }) => {
        const encoded = this.encoder.encode(clauses);
        prepared(this.db, WRITE).run(session, stamp, findings, encoded.texts, encoded.bytes);
        return { session, findings, clauses: encoded };
      });
      const { words } = this.encoder;
      if (words.length > this.savedWords) writeCache(this.db, GLOSSARY, VERSION, JSON.stringify(words));
      this.savedWords = words.length;
      return saved;
    };
    return analyses.length > 0 ? this.db.transaction(saveAll, { behavior: 'immediate' }) : [];
  }
}

/** Runs `work` with the groups of earlier harvests, and saves what it adds in one go. */
export function withSavedGroups<T>(db: Db, work: (shelf: Shelf) => T): T {
  const added = new Map<string, string>();
  const result = work({ read: (key) => readCache(db, GROUPS, key), write: (key, text) => added.set(key, text) });
  const saveAll = () => {
    for (const [key, text] of added) writeCache(db, GROUPS, key, text);
  };
  if (added.size > 0) db.transaction(saveAll, { behavior: 'immediate' });
  return result;
}
