import type { Statement } from 'better-sqlite3';
import type { Db } from './connection';

const statements = new WeakMap<Db, Map<string, Statement>>();

/** Plain SQL, compiled once for each connection. It is for loops over thousands of rows, where a query builder is most of the cost. */
export function prepared<Row = unknown>(db: Db, query: string): Statement<unknown[], Row> {
  const known = statements.get(db) ?? new Map<string, Statement>();
  const statement = known.get(query) ?? db.$client.prepare(query);
  statements.set(db, known.set(query, statement));
  return statement as Statement<unknown[], Row>;
}
