// The only tables ever queried are the project, session, message and part tables named here. The file also holds credentials.
import type { Database } from 'better-sqlite3';
import * as z from 'zod/mini';
import { counted } from '@/lib/base/wording/counts';
import { embeddedJson, ifValid } from '@/lib/harness/happenings';
import { MAX_LINE_BYTES } from '@/lib/harness/line-splitter';
import { hasStrandedLog, withReadOnly } from '@/lib/harness/sqlite';
import { FORMAT_SAMPLE, type Sink } from '@/lib/harness/store';
import type { Template } from '@/lib/harness/templates';
import { parseMessage, parseMessageV2, type SessionInfo, type StoredMessages } from './records';
import { reportSession } from './session';

/** An oversized value reads as null, and SQLite does not load it to measure it. */
const DATA = `CASE WHEN octet_length(data) <= ${MAX_LINE_BYTES} THEN data END AS data`;
const STRANDED_LOG =
  'its newest rows were not read, since its -wal file has no -shm file; copy that too, or open it once in OpenCode';

const text = ifValid(z.string());
const sessionSchema = z.object({
  id: z.string(),
  parent_id: text,
  project_id: text,
  directory: text,
  permission: text,
  time_created: z.number(),
  version_stamp: z.string(),
});
const rowSchema = z.object({ id: z.string(), time_created: z.number(), data: z.string() });
const rowSchemaV2 = z.object({
  id: text,
  time_created: ifValid(z.number()),
  seq: z.number(),
  type: z.string(),
  data: z.string(),
});
const timedSchema = z.object({ time: z.object({ created: z.number() }) });
const projectsSchema = z.catch(z.array(z.object({ id: z.string(), worktree: z.string() })), []);
/** `stamp` is null for a session that needs a second look, and `hasPrompts` for one in which none is expected. */
const bookmarkSchema = z.object({ stamp: z.nullable(z.string()), hasPrompts: z.nullable(z.boolean()) });
const cursorSchema = z.catch(z.record(z.string(), bookmarkSchema), {});

type Bookmark = z.infer<typeof bookmarkSchema>;

interface Generation {
  /** Every session, each with a stamp that changes when its messages do. */
  sessions: unknown[];
  messages(session: SessionInfo): StoredMessages;
}

function columnsOf(db: Database, table: string): string[] {
  const columns = db.prepare(`SELECT * FROM ${table}`).columns();
  return columns.map(({ name }) => name);
}

/** The part of a session's stamp that changes when one of its messages is added or rewritten. */
function messagesStamp(db: Database, table: string, sessionTable: string): string {
  const revision = columnsOf(db, table).includes('time_updated') ? 'time_updated' : 'octet_length(data)';
  return `(SELECT count(*) || ':' || total(${revision}) FROM ${table} WHERE session_id = ${sessionTable}.id)`;
}

function generation1(db: Database): Generation {
  const messages = db.prepare(
    `SELECT id, time_created, ${DATA} FROM message WHERE session_id = ? ORDER BY time_created, id`,
  );
  const parts = db.prepare(`SELECT ${DATA} FROM part WHERE message_id = ? ORDER BY id`).pluck();
  const sessions = db.prepare(
    `SELECT *, ${messagesStamp(db, 'message', 'session')}
       || ':' || (SELECT count(*) FROM part WHERE session_id = session.id) AS version_stamp
     FROM session ORDER BY time_created, id`,
  );
  return {
    sessions: sessions.all(),
    *messages(session) {
      for (const raw of messages.iterate(session.id))
        yield () => {
          const { id, time_created, data } = rowSchema.parse(raw);
          const content = parts.all(id).map((part): unknown => JSON.parse(String(part)));
          return parseMessage(id, time_created, JSON.parse(data), content);
        };
    },
  };
}

/** 2.x is known only from descriptions, so no more of a message is counted on than its place, type and data. */
function generation2(db: Database): Generation {
  const present = columnsOf(db, 'session_message').filter((name) => name === 'id' || name === 'time_created');
  const messages = db.prepare(
    `SELECT ${[...present, 'seq', 'type', DATA].join(', ')} FROM session_message WHERE session_id = ? ORDER BY seq`,
  );
  const sessions = db.prepare(
    `SELECT *, ${messagesStamp(db, 'session_message', 'session_v2')} AS version_stamp
     FROM session_v2 ORDER BY time_created, id`,
  );
  return {
    sessions: sessions.all(),
    *messages(session) {
      for (const raw of messages.iterate(session.id))
        yield () => {
          const { seq, id = `seq-${seq}`, time_created, type, data } = rowSchemaV2.parse(raw);
          const message: unknown = JSON.parse(data);
          const at = time_created ?? timedSchema.safeParse(message).data?.time.created ?? session.createdAt + seq;
          return parseMessageV2(id, at, type, message);
        };
    },
  };
}

/** Oldest first. After the move to 2.x the old tables keep stale copies, and sessions that are yet to be moved. */
function generationsIn(db: Database, tables: Set<unknown>): Generation[] {
  const hasFirst = ['session', 'message', 'part'].every((table) => tables.has(table));
  // 1.x already has an empty `session_message`, so it is `session_v2` that tells.
  const hasSecond = tables.has('session_v2');
  return [...(hasFirst ? [generation1(db)] : []), ...(hasSecond ? [generation2(db)] : [])];
}

/** By project id. Folders outside git, and repositories with no commit, all share the project "global". */
function mainCheckouts(db: Database): Map<string, string> {
  const rows = db.prepare("SELECT * FROM project WHERE id != 'global'").all();
  return new Map(projectsSchema.parse(rows).map(({ id, worktree }) => [id, worktree]));
}

/** Each session, from the newest generation that has it. */
function sessionsIn(db: Database, sink: Sink) {
  const found = new Map<string, { info: SessionInfo; stamp: string; messages: StoredMessages }>();
  const tables = new Set(db.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all());
  const checkouts = tables.has('project') ? mainCheckouts(db) : new Map<string, string>();
  const generations = generationsIn(db, tables);
  if (generations.length === 0) sink.problem('no session tables; this is likely a format change');
  for (const { sessions, messages } of generations) {
    const rows = sessions.flatMap((raw) => sessionSchema.safeParse(raw).data ?? []);
    const lost = sessions.length - rows.length;
    if (lost > 0) sink.problem(`${counted(lost, 'session')} could not be read`);
    for (const row of rows) {
      const { id, parent_id: parent, directory: cwd, time_created: createdAt } = row;
      // The move to 2.x drops the rules that mark a scripted run.
      const permission = row.permission ? embeddedJson(row.permission) : found.get(id)?.info.permission;
      const info = { id, parent, cwd, createdAt, permission, project: checkouts.get(row.project_id ?? '') };
      found.set(id, { info, stamp: row.version_stamp, messages: messages(info) });
    }
  }
  return found.values();
}

/** Reads the sessions that changed. The cursor has a bookmark for each session. */
export function readDatabase(file: string, cursor: unknown, sink: Sink, commandsIn: (cwd?: string) => Template[]) {
  const before = cursorSchema.parse(cursor);
  const after = new Map<string, Bookmark>();
  if (hasStrandedLog(file)) sink.problem(STRANDED_LOG);
  withReadOnly(file, (db) => {
    for (const { info, stamp, messages } of sessionsIn(db, sink)) {
      let bookmark = before[info.id];
      if (bookmark?.stamp !== stamp) {
        const read = reportSession(info, messages, commandsIn(info.cwd), sink);
        const hasPrompts = info.parent === undefined && read.messages > 0 ? read.prompts > 0 : null;
        bookmark = { stamp: read.isSettled ? stamp : null, hasPrompts };
      }
      after.set(info.id, bookmark);
    }
  });
  const newest = [...after.values()].flatMap(({ hasPrompts }) => hasPrompts ?? []).slice(-FORMAT_SAMPLE);
  if (newest.length > 0 && !newest.includes(true))
    sink.problem('its newest sessions parse but hold no prompts; this is likely a format change');
  return Object.fromEntries(after);
}
