import { primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Derived values that are only slow to work out again. Any row may be dropped at any time. */
export const caches = sqliteTable(
  'caches',
  { name: text().notNull(), key: text().notNull(), value: text().notNull() },
  (table) => [primaryKey({ columns: [table.name, table.key] })],
);
