// Plain prepared statements: a first harvest writes some hundred thousand rows, and a query builder would double its time.
import { crc32 } from 'node:zlib';
import type { Db } from '@/db/connection';
import { once } from '@/lib/base/remember';
import type { Source } from '@/lib/harness/store';
import type { Session } from '@/lib/history/sessions/all';
import type { Admitted } from './admit';
import type { Item } from './read';
import type { SourceRow } from './survey';

/** Whether another session's record has the better claim: first-hand before copied, then the earlier, then the original's. */
const BETTER_CLAIM = `excluded.session != session
  AND (excluded.provenance IS NOT NULL, excluded.at, rank_of(excluded.source))
    < (provenance IS NOT NULL, at, rank_of(source))`;
const CLAIM =
  'session = excluded.session, at = excluded.at, source = excluded.source, provenance = excluded.provenance';

const SAVE_PROMPT = `
  INSERT INTO prompts (id, harness, session, at, source, provenance, text, form) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET ${CLAIM} WHERE ${BETTER_CLAIM}`;

/** A call that was first seen without its result is replaced by its outcome. */
const SAVE_EVENT = `
  INSERT INTO events (id, harness, session, at, source, provenance, subject, type, failed, detail, by)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET ${CLAIM},
    subject = excluded.subject, type = excluded.type, failed = excluded.failed, detail = excluded.detail, by = excluded.by
  WHERE ${BETTER_CLAIM}
    OR excluded.session = session AND (excluded.type = 'denial' AND type != 'denial' OR failed IS NULL AND excluded.failed IS NOT NULL)`;

/** Older rows came from a part of the file that was since cut or replaced, and cannot be read again. */
const REPLACED = 'session = :session AND source = :source AND at >= :since';
const CLEAR_EVENTS = `DELETE FROM events WHERE ${REPLACED}`;
/** An expanded command is known by its template, which may have changed since. It would now pass for typing. */
const CLEAR_PROMPTS = `
  DELETE FROM prompts WHERE ${REPLACED} AND NOT (form = 'command' AND id IN (SELECT value FROM json_each(:ids)))
    AND id NOT IN (SELECT value FROM json_each(:covered))`;

const SAVE_SESSION = `
  INSERT OR REPLACE INTO sessions (harness, id, cwd, project, checkout, parent, scripted, model, started_at, last_at, transcribed_until)
  VALUES (:harness, :id, :cwd, :project, :checkout, :parent, :scripted, :model, :startedAt, :lastAt, :transcribedUntil)`;

const SAVE_SOURCE = `
  INSERT OR REPLACE INTO sources (path, harness, root, stamp, cursor, problems, read_at, version, yielded, sessions, left_out)
  VALUES (:path, :harness, :root, :stamp, :cursor, :problems, :readAt, :version, :yielded, :sessions, :leftOut)`;

function sourceValues(source: SourceRow) {
  const [cursor, problems, sessions, leftOut] = [source.cursor, source.problems, source.sessions, source.leftOut].map(
    (value) => JSON.stringify(value),
  );
  return { ...source, cursor, problems, sessions, leftOut };
}

/** A fork may bear no mark, and be read before its original. Only their order in the store then tells them apart. */
export function rankSources(db: Db, originalsFirst: readonly Source[]): void {
  const ranks = once(() => new Map(originalsFirst.map(({ path }, rank) => [crc32(path), rank])));
  // A source that is gone keeps its claim.
  db.$client.function('rank_of', (source: number) => ranks().get(source) ?? -1);
}

/** Each gets a new rowid, by which later stages know that it changed. */
export function saveSessions(db: Db, rows: readonly Session[]): void {
  const statement = db.$client.prepare(SAVE_SESSION);
  for (const row of rows) statement.run({ ...row, scripted: Number(row.scripted) });
}

/** Writes redacted readings. Inside one transaction, a source's rows and its cursor are stored together or not at all. */
export function saveBatch(db: Db, batch: readonly Admitted[]): void {
  const prepare = (sql: string) => db.$client.prepare(sql);
  const [savePrompt, saveEvent, saveSource] = [prepare(SAVE_PROMPT), prepare(SAVE_EVENT), prepare(SAVE_SOURCE)];
  const clearing = [prepare(CLEAR_PROMPTS), prepare(CLEAR_EVENTS)];

  /** Returns how many rows changed. */
  function saveItem({ harness, id: session }: Session, source: number, item: Item): number {
    const { id, at, provenance, text, type, failed } = item;
    if (type === 'prompt') return savePrompt.run(id, harness, session, at, source, provenance, text, item.form).changes;
    const result = failed === null ? null : Number(failed);
    return saveEvent.run(id, harness, session, at, source, provenance, text, type, result, item.detail, item.by)
      .changes;
  }

  for (const { source, sessions } of batch.filter(({ replaces }) => replaces)) {
    for (const { row, since, items, covered } of sessions) {
      const reading = {
        session: row.id,
        source: crc32(source.path),
        since,
        ids: JSON.stringify(items.map(({ id }) => id)),
        covered: JSON.stringify(covered),
      };
      for (const clear of clearing) clear.run(reading);
    }
  }
  const changed: Session[] = [];
  for (const { source, sessions } of batch) {
    const checksum = crc32(source.path);
    for (const { row, isAsItWas, items } of sessions) {
      const changes = items.reduce((sum, item) => sum + saveItem(row, checksum, item), 0);
      if (changes > 0 || !isAsItWas) changed.push(row);
    }
    saveSource.run(sourceValues(source));
  }
  saveSessions(db, changed);
}
