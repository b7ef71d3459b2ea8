import { blob, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Derived values that are only slow to work out again. Any row may be dropped at any time. */
export const caches = sqliteTable(
  'caches',
  { name: text().notNull(), key: text().notNull(), value: text().notNull() },
  (table) => [primaryKey({ columns: [table.name, table.key] })],
);

/** What detectors worked out from each session alone. Its words are numbered by the glossary in `caches`. */
export const analyses = sqliteTable('analyses', {
  session: text().primaryKey(),
  stamp: text().notNull(),
  findings: text().notNull(),
  texts: text().notNull(),
  numbers: blob({ mode: 'buffer' }).notNull(),
});
