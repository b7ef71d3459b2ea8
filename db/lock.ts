import Database from 'better-sqlite3';

export function sqliteCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/**
 * Takes an exclusive lock on `file`, waiting up to `waitMs`. Returns its release, or `null` if it stayed taken.
 * SQLite holds the lock through the operating system, so a killed process never leaves a stale one behind.
 */
export function tryLock(file: string, waitMs: number): (() => void) | null {
  const holder = new Database(file, { timeout: waitMs });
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
