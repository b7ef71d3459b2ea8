// Reads rows out of another database, which may be damaged.
import Database from 'better-sqlite3';
import { isCorruption, knownVersionOf } from './connection';

/** Whether `read` got through without meeting damage. */
function survives(read: () => void): boolean {
  try {
    read();
    return true;
  } catch (error) {
    if (!isCorruption(error)) throw error;
    return false;
  }
}

const columnsOf = (client: Database.Database, table: string) =>
  client.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);

/** Goes by column names, since `source` may be of an older schema. Past a bad page it reads on from the other end. */
function addRows(index: Database.Database, source: Database.Database, table: string): boolean {
  const theirs = columnsOf(source, table);
  const columns = columnsOf(index, table).filter((name) => name !== 'seq' && theirs.includes(name));
  if (columns.length === 0) return false;
  const list = columns.map((name) => `"${name}"`).join();
  const add = index.prepare(`INSERT OR IGNORE INTO ${table} (${list}) VALUES (${columns.map(() => '?').join()})`);
  const rows = (order: string) =>
    source.prepare<[], unknown[]>(`SELECT ${list} FROM ${table} ORDER BY rowid ${order}`).raw().iterate();

  const isWhole = survives(() => {
    for (const row of rows('ASC')) add.run(row);
  });
  const last: unknown[][] = [];
  if (!isWhole)
    survives(() => {
      for (const row of rows('DESC')) last.push(row);
    });
  for (const row of last.reverse()) add.run(row);
  return isWhole;
}

/** Adds the rows of `file` that the index lacks. Returns whether all of them could be read. */
export function addRowsFrom(index: Database.Database, file: string, tables: readonly string[]): boolean {
  const source = new Database(file, { fileMustExist: true });
  let whole: string[] = [];
  try {
    survives(() => {
      knownVersionOf(source);
      whole = tables.filter((table) => addRows(index, source, table));
    });
  } finally {
    source.close();
  }
  return whole.length === tables.length;
}
