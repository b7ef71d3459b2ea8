import type { Db } from '@/db/connection';
import { version } from '@/package.json';
import type { Mood } from '../language/frame';
import type { Topic } from '../language/topic';
import { type ReadTurn, turnReader } from './read-turns';

/** Raise it with any change to what `clausesOf` or `turnReader` gives, the vocabulary included. */
const ANALYSIS_VERSION = 10;
const CACHE = 'clauses';

type Flag = 0 | 1;
type StoredClause = [
  quote: string,
  glue: string,
  mood: Mood,
  job: string,
  isClose: Flag,
  action: string,
  terms: string,
  object: string,
  means: string,
  topic: Topic,
];
type StoredTurn = [id: string, harness: string, at: number, isCorrection: Flag, commands: string, StoredClause[]];

function encode(turns: ReadTurn[]): string {
  const stored = turns.map((turn): StoredTurn => {
    const clauses = turn.clauses.map(
      ({ quote, glue, mood, job, isClose, action, terms, object, means, topic }): StoredClause => [
        quote,
        glue,
        mood,
        job,
        isClose ? 1 : 0,
        action,
        terms,
        object,
        means,
        topic,
      ],
    );
    return [turn.id, turn.harness, turn.at, turn.isCorrection ? 1 : 0, turn.commands, clauses];
  });
  return JSON.stringify(stored);
}

function decode(json: string): ReadTurn[] {
  const stored: StoredTurn[] = JSON.parse(json);
  return stored.map(([id, harness, at, isCorrection, commands, clauses]) => ({
    id,
    harness,
    at,
    isCorrection: isCorrection === 1,
    commands,
    clauses: clauses.map(([quote, glue, mood, job, isClose, action, terms, object, means, topic], index) => ({
      index,
      quote,
      glue,
      mood,
      job,
      isClose: isClose === 1,
      action,
      terms,
      object,
      means,
      topic,
    })),
  }));
}

/** Changes when a session gains or loses a row. It is read from the table's index alone. */
function stampsOf(db: Db, table: 'prompts' | 'events'): Map<string, string> {
  const query = `select session, count(*) || ':' || sum(seq) || ':' || max(at) from ${table} group by session`;
  return new Map(db.$client.prepare<[], [string, string]>(query).raw().all());
}

/** Calls `visit` with every session's analysed prompts. Only sessions that changed are analysed again. */
export function eachSessionsTurns(db: Db, visit: (session: string, turns: ReadTurn[]) => void): void {
  const client = db.$client;
  const read = client.prepare<[string, string], string>('select value from caches where name = ? and key = ?').pluck();
  const write = client.prepare('insert or replace into caches (name, key, value) values (?, ?, ?)');
  const analyse = turnReader(db);
  const refresh = client.transaction(() => {
    client.prepare('delete from caches where name = ? and key not in (select session from prompts)').run(CACHE);
    const eventStamps = stampsOf(db, 'events');
    for (const [session, promptStamp] of stampsOf(db, 'prompts')) {
      const stamp = `${version} ${ANALYSIS_VERSION} ${promptStamp} ${eventStamps.get(session) ?? ''}\n`;
      const cached = read.get(CACHE, session);
      const isFresh = cached?.startsWith(stamp);
      const turns = cached && isFresh ? decode(cached.slice(stamp.length)) : analyse(session);
      if (!isFresh) write.run(CACHE, session, stamp + encode(turns));
      visit(session, turns);
    }
  });
  refresh.immediate();
}
