import fs from 'node:fs';
import Database from 'better-sqlite3';

export function sqliteCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** SQLite makes a new file readable by all, and gives its journals the mode of the database. */
export function openPrivately(file: string, timeout: number): Database.Database {
  const isNew = !fs.existsSync(file);
  const client = new Database(file, { timeout });
  try {
    if (isNew) fs.chmodSync(file, 0o600);
  } catch {
    // Some disks keep no modes.
  }
  return client;
}

/**
 * Takes an exclusive lock on `file`, waiting up to `waitMs`. Returns its release, or `null` if it stayed taken.
 * SQLite holds the lock through the operating system, so a killed process never leaves a stale one behind.
 */
export function tryLock(file: string, waitMs: number): (() => void) | null {
  const holder = openPrivately(file, waitMs);
  try {
    holder.pragma('journal_mode = MEMORY');
    holder.exec('BEGIN IMMEDIATE');
    return () => holder.close();
  } catch (error) {
    holder.close();
    if (sqliteCode(error).startsWith('SQLITE_BUSY')) return null;
    throw error;
  }
}
