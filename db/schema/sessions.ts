// What was read from the harnesses' stores. It outlives the transcripts, which harnesses delete. Times are epoch ms.
import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A session that was not stored, because it is excluded or forgotten. */
export interface LeftOut {
  id: string;
  project: string | null;
  cwd: string | null;
  parent: string | null;
}

/** A transcript file or database, and how far it has been read. */
export const sources = sqliteTable(
  'sources',
  {
    path: text().primaryKey(),
    harness: text().notNull(),
    root: text().notNull(),
    stamp: text().notNull(),
    cursor: text({ mode: 'json' }),
    problems: text({ mode: 'json' }).$type<{ reason: string; code?: 'bad-line' | 'newer-line' }[]>().notNull(),
    readAt: integer('read_at').notNull(),
    /** The adapter's version when it read this. */
    version: integer().notNull().default(0),
    /** `none-expected` is a source in which no prompt is to be expected: an empty file, a subagent's, a side log. */
    yielded: text({ enum: ['prompts', 'none-expected', 'nothing'] })
      .notNull()
      .default('nothing'),
    /** The ids of the sessions stored from it. */
    sessions: text({ mode: 'json' }).$type<string[]>().notNull().default([]),
    leftOut: text('left_out', { mode: 'json' }).$type<LeftOut[]>().notNull().default([]),
  },
  (table) => [index('sources_root').on(table.harness, table.root)],
);

/** Checkouts seen while they existed or were on git's books, so that their sessions find the project afterwards. */
export const checkouts = sqliteTable('checkouts', {
  path: text().primaryKey(),
  project: text().notNull(),
});

/** Where a prompt or event came from. */
const provenance = () => ({
  /** A checksum of the source's path. */
  source: integer().notNull().default(0),
  /** `null` for a first-hand record, which replaces a `copy` from a fork or one `recovered` from a side log. */
  provenance: text({ enum: ['copy', 'recovered'] }),
});

export const sessions = sqliteTable(
  'sessions',
  {
    harness: text().notNull(),
    id: text().notNull(),
    /** The folder the session ran in: a worktree or subfolder of `project`. */
    cwd: text(),
    project: text(),
    /** The session that spawned this one. A fork has no parent. */
    parent: text(),
    scripted: integer({ mode: 'boolean' }).notNull(),
    model: text(),
    startedAt: integer('started_at').notNull(),
    lastAt: integer('last_at').notNull(),
    /** The checkout that holds `cwd`; `null` while `project` is only a guess from the path. */
    checkout: text(),
    /** How far a transcript covers the session; `null` if none was read. */
    transcribedUntil: integer('transcribed_until'),
  },
  (table) => [primaryKey({ columns: [table.harness, table.id] }), index('sessions_id').on(table.id)],
);

/** What the owner typed, redacted, once: copies in forks and resumes have no row. */
export const prompts = sqliteTable(
  'prompts',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    /** Comes from the source record, so it is the same on every read and every machine. */
    id: text().notNull().unique(),
    harness: text().notNull(),
    session: text().notNull(),
    at: integer().notNull(),
    text: text().notNull(),
    /** `prompt`, `feedback` (typed into a rejection) or `command` (a slash command or shell line). */
    form: text({ enum: ['prompt', 'feedback', 'command'] }).notNull(),
    ...provenance(),
  },
  (table) => [
    index('prompts_session').on(table.session, table.at),
    index('prompts_at').on(table.at),
    index('prompts_recovered').on(table.at).where(sql`provenance = 'recovered'`),
  ],
);

/** What the agent did, redacted. */
export const events = sqliteTable(
  'events',
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    harness: text().notNull(),
    session: text().notNull(),
    at: integer().notNull(),
    type: text({ enum: ['command', 'edit', 'denial', 'interrupt', 'skill'] }).notNull(),
    /** The command line, edited path, skill name, or denied tool with what it was given. */
    subject: text().notNull(),
    /** A command's result, `null` when the transcript does not say. */
    failed: integer({ mode: 'boolean' }),
    /** A failed command's output (cut short), a denial's reason, or the lines of a small edit. */
    detail: text(),
    /** Who denied the tool or invoked the skill. */
    by: text({ enum: ['owner', 'agent', 'hook', 'harness'] }),
    ...provenance(),
  },
  (table) => [
    index('events_session').on(table.session, table.at),
    index('events_rare').on(table.type).where(sql`type = 'denial' or type = 'skill'`),
  ],
);
