import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { openPrivately, sqliteCode, tryLock } from './lock';
import journal from './migrations/meta/_journal.json' with { type: 'json' };

export type Db = BetterSQLite3Database & { $client: Database.Database };

/** Kept in `PRAGMA user_version`: the number of migrations applied. */
const SCHEMA_VERSION = journal.entries.length;
export const BUSY_TIMEOUT_MS = 60_000;

export class NewerDatabaseError extends Error {
  constructor(
    message: string,
    readonly file: string,
  ) {
    super(message);
  }
}

export function isCorruption(error: unknown): boolean {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCode(error))) return true;
  return error instanceof Error && error.cause !== undefined && isCorruption(error.cause);
}

function applyMigrations(db: Db, file: string, packageRoot: string): void {
  // Two first runs at once would both find the database empty.
  const release = tryLock(path.join(path.dirname(file), 'migrate.lock'), BUSY_TIMEOUT_MS);
  try {
    // Prompts are long rows, and a first harvest writes larger pages in a good deal less time.
    db.$client.pragma('page_size = 16384');
    db.$client.pragma('journal_mode = WAL');
    migrate(db, { migrationsFolder: path.join(packageRoot, 'db', 'migrations') });
    db.$client.pragma(`user_version = ${SCHEMA_VERSION}`);
  } finally {
    release?.();
  }
}

/** The database's schema version. It throws for one from a newer release. */
export function knownVersionOf(client: Database.Database): number {
  const version = Number(client.pragma('user_version', { simple: true }));
  if (version <= SCHEMA_VERSION) return version;
  throw new NewerDatabaseError(`schema ${version}; this release reads up to ${SCHEMA_VERSION}`, client.name);
}

/** Opens the database and brings it to the current schema. One from a newer release is left untouched. */
export function openDatabase(file: string, packageRoot: string): Db {
  const client = openPrivately(file, BUSY_TIMEOUT_MS);
  try {
    const db = drizzle(client);
    if (knownVersionOf(client) < SCHEMA_VERSION) applyMigrations(db, file, packageRoot);
    client.pragma('synchronous = NORMAL');
    // Keeps prompts out of the system's temporary folder.
    client.pragma('temp_store = MEMORY');
    client.pragma('wal_autocheckpoint = 4000');
    return db;
  } catch (error) {
    client.close();
    throw error;
  }
}

/** A second connection, for a thread, to a database that is already open. */
export function openForReading(file: string): Db {
  return drizzle(new Database(file, { readonly: true, timeout: BUSY_TIMEOUT_MS }));
}

/** Moves a damaged database out of the way, and returns where it went. */
export function moveDamaged(file: string): string {
  const target = `${file}.corrupt-${Date.now()}`;
  for (const suffix of ['-wal', '-shm', '']) {
    if (fs.existsSync(file + suffix)) fs.renameSync(file + suffix, target + suffix);
  }
  return target;
}

/** What `moveDamaged` has left of a database, journals included, the newest first. */
export function setAsideFiles(file: string): string[] {
  const folder = path.dirname(file);
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  return files
    .filter((each) => each.startsWith(`${file}.corrupt-`))
    .sort()
    .reverse();
}
