import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { Glossary } from '@/harvest/grouping/glossary';
import { type LooseTurns, numbered, type PackedTurns } from '@/harvest/grouping/packed-turns';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { RELEASE } from '@/lib/core/pantry/release';
import { readStamps } from './stamps';

/** Raise it with any change to an analysis, such as a new word in a vocabulary. A new release starts afresh anyway. */
const ANALYSIS_VERSION = 18;
const VERSION = `${RELEASE} ${ANALYSIS_VERSION}`;
const GLOSSARY = 'glossary';

/** An analysis as it was just made. It can pass between threads. */
export interface Fresh {
  session: string;
  stamp: string;
  /** JSON. */
  findings: string;
  turns: LooseTurns;
}

export type Cached = Pick<Fresh, 'session' | 'findings'> & PackedTurns;

type Row = [session: string, stamp: string, findings: string, texts: string, numbers: Buffer];

const READ = 'select session, stamp, findings, texts, numbers from analyses';
const WRITE = 'insert or replace into analyses (session, stamp, findings, texts, numbers) values (?, ?, ?, ?, ?)';

/** Keeps each session's analysis until its rows change. The caller holds the `harvest` lock. */
export class AnalysisCache {
  private constructor(
    private readonly db: Db,
    readonly glossary: Glossary,
    private savedWords: number,
  ) {}

  /** Empties it if its glossary is lost or of another version, since the numbers then mean nothing. */
  static open(db: Db): AnalysisCache {
    const words: string[] | null = JSON.parse(readCache(db, GLOSSARY, VERSION) ?? 'null');
    if (words) return new AnalysisCache(db, new Glossary(words), words.length);
    db.$client.exec(`delete from analyses; delete from caches where name = '${GLOSSARY}'`);
    return new AnalysisCache(db, new Glossary(), 0);
  }

  /** The analyses that still hold, and the sessions that have none. Other analyses are dropped. */
  read(): { cached: Cached[]; missing: string[] } {
    const missing = readStamps(this.db);
    const cached: Cached[] = [];
    const outdated: string[] = [];
    for (const [session, stamp, findings, texts, bytes] of prepared<Row>(this.db, READ).raw().all()) {
      if (stamp === missing.get(session) && missing.delete(session)) {
        cached.push({
          session,
          findings,
          texts,
          numbers: new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
        });
      } else outdated.push(session);
    }
    const remove = prepared(this.db, 'delete from analyses where session in (select value from json_each(?))');
    if (outdated.length > 0) remove.run(JSON.stringify(outdated));
    return { cached, missing: [...missing.keys()] };
  }

  save(analyses: readonly Fresh[]): Cached[] {
    const saveAll = () => {
      const saved = analyses.map(({ session, stamp, findings, turns }) => {
        const { texts, numbers } = numbered(turns, this.glossary);
        prepared(this.db, WRITE).run(session, stamp, findings, texts, numbers);
        return { session, findings, texts, numbers };
      });
      const { words } = this.glossary;
      if (words.length > this.savedWords) writeCache(this.db, GLOSSARY, VERSION, JSON.stringify(words));
      this.savedWords = words.length;
      return saved;
    };
    return analyses.length > 0 ? this.db.transaction(saveAll, { behavior: 'immediate' }) : [];
  }
}
