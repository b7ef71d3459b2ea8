// The only tables ever queried are the five named here. The file also holds credentials.
import type { Database } from 'better-sqlite3';
import * as z from 'zod/mini';
import { ifValid, toolArguments } from '@/lib/harness/happenings';
import { MAX_LINE_BYTES } from '@/lib/harness/line-splitter';
import type { Sink } from '@/lib/harness/store';
import type { Template } from '@/lib/harness/templates';
import { openReadOnly } from './connection';
import { parseMessage, parseMessageV2, type StoredMessages } from './records';
import { reportSession } from './session';

/** An oversized value reads as null, and SQLite does not load it to measure it. */
const DATA = `CASE WHEN octet_length(data) <= ${MAX_LINE_BYTES} THEN data END AS data`;

const text = ifValid(z.string());
const sessionSchema = z.object({
  id: z.string(),
  parent_id: text,
  directory: text,
  permission: text,
  time_created: z.number(),
  version_stamp: z.string(),
});
const rowSchema = z.object({ id: z.string(), time_created: z.number(), data: z.string(), type: text });
const cursorSchema = z.catch(z.record(z.string(), z.string()), {});

interface Generation {
  /** Every session, each with a stamp that changes when its messages do. */
  sessions: unknown[];
  messages(session: string): StoredMessages;
}

function generation1(db: Database): Generation {
  const messages = db.prepare(
    `SELECT id, time_created, ${DATA} FROM message WHERE session_id = ? ORDER BY time_created, id`,
  );
  const parts = db.prepare(`SELECT ${DATA} FROM part WHERE message_id = ? ORDER BY id`).pluck();
  const sessions = db.prepare(
    `SELECT *, (SELECT count(*) || ':' || total(time_updated) FROM message WHERE session_id = session.id)
       || ':' || (SELECT count(*) FROM part WHERE session_id = session.id) AS version_stamp
     FROM session ORDER BY time_created, id`,
  );
  return {
    sessions: sessions.all(),
    *messages(session) {
      for (const raw of messages.iterate(session))
        yield () => {
          const { id, time_created, data } = rowSchema.parse(raw);
          const content = parts.all(id).map((part): unknown => JSON.parse(String(part)));
          return parseMessage(id, time_created, JSON.parse(data), content);
        };
    },
  };
}

function generation2(db: Database): Generation {
  const messages = db.prepare(
    `SELECT id, type, time_created, ${DATA} FROM session_message WHERE session_id = ? ORDER BY seq`,
  );
  const sessions = db.prepare(
    `SELECT *, (SELECT count(*) || ':' || total(time_updated) FROM session_message WHERE session_id = session_v2.id)
       AS version_stamp
     FROM session_v2 ORDER BY time_created, id`,
  );
  return {
    sessions: sessions.all(),
    *messages(session) {
      for (const raw of messages.iterate(session))
        yield () => {
          const { id, time_created, type = '', data } = rowSchema.parse(raw);
          return parseMessageV2(id, time_created, type, JSON.parse(data));
        };
    },
  };
}

/** Newest first: after the move to 2.x the old tables keep stale copies, and sessions that are yet to be moved. */
function generationsIn(db: Database): Generation[] {
  const tables = new Set(db.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all());
  // 1.x already has an empty `session_message`, so it is `session_v2` that tells.
  const hasSecond = tables.has('session_v2');
  const hasFirst = ['session', 'message', 'part'].every((table) => tables.has(table));
  return [...(hasSecond ? [generation2(db)] : []), ...(hasFirst ? [generation1(db)] : [])];
}

/** Reads the sessions that changed. The cursor has the stamp of each session that needs no second look. */
export function readDatabase(file: string, cursor: unknown, sink: Sink, commandsIn: (cwd?: string) => Template[]) {
  const before = cursorSchema.parse(cursor);
  const after: Record<string, string> = {};
  const seen = new Set<string>();
  const db = openReadOnly(file);
  try {
    const generations = generationsIn(db);
    if (generations.length === 0) sink.problem('no session tables; the format has probably changed');
    for (const { sessions, messages } of generations) {
      for (const raw of sessions) {
        const row = sessionSchema.safeParse(raw).data;
        if (!row) sink.problem('a session of an unexpected shape');
        if (!row || seen.has(row.id)) continue;
        const { id, parent_id: parent, directory: cwd, time_created: createdAt, version_stamp: stamp } = row;
        const info = { id, parent, cwd, createdAt, permission: toolArguments(row.permission) };
        seen.add(id);
        if (before[id] === stamp || reportSession(info, messages(id), commandsIn(cwd), sink)) after[id] = stamp;
      }
    }
    return after;
  } finally {
    db.close();
  }
}
