// Mirrors of the record's plain files, kept for paging and counting.
import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Each ledger and plan as last read, so that only changed files are read again. */
export const recordFiles = sqliteTable('record_files', {
  path: text().primaryKey(),
  stamp: text().notNull(),
  problems: text({ mode: 'json' }).$type<string[]>().notNull(),
});

export const signals = sqliteTable(
  'signals',
  {
    id: text().primaryKey(),
    at: integer().notNull(),
    kind: text().notNull(),
    session: text().notNull(),
    harness: text().notNull(),
    source: text().notNull(),
    pattern: text().notNull(),
    owner: text().notNull(),
    project: text(),
  },
  (table) => [index('signals_at').on(table.at)],
);

export const proposals = sqliteTable('proposals', {
  id: text().primaryKey(),
  file: text().notNull(),
  /** JSON. Apart from `evidence`, so that a list need not parse every quote. */
  summary: text().notNull(),
  evidence: text().notNull(),
});
