// What was read from the harnesses' stores. It outlives the transcripts, which harnesses delete. Times are epoch ms.
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** A transcript file or database, and how far it has been read. */
export const sources = sqliteTable('sources', {
  path: text().primaryKey(),
  harness: text().notNull(),
  root: text().notNull(),
  stamp: text().notNull(),
  cursor: text({ mode: 'json' }),
  problems: text({ mode: 'json' }).$type<string[]>().notNull(),
  readAt: integer('read_at').notNull(),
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
  },
  (table) => [primaryKey({ columns: [table.harness, table.id] })],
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
  },
  (table) => [index('prompts_session').on(table.session, table.at)],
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
    /** The command line, edited path, denied tool or skill name. */
    subject: text().notNull(),
    /** A command's result, `null` when the transcript does not say. */
    failed: integer({ mode: 'boolean' }),
    /** A failed command's output (cut short), or a denial's reason. */
    detail: text(),
    /** Who denied the tool or invoked the skill. */
    by: text({ enum: ['owner', 'agent', 'hook'] }),
  },
  (table) => [index('events_session').on(table.session, table.at)],
);
