// Reads a harness's own database, and leaves no trace beside it.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { systemCode } from '@/lib/base/errors';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import type { Source } from './store';

const READ_ONLY = { readonly: true, fileMustExist: true };

/** `null` where the driver was started without SQLITE_USE_URI=1. */
function openImmutable(file: string): Database.Database | null {
  try {
    return new Database(`${pathToFileURL(file).href}?immutable=1`, READ_ONLY);
  } catch (error) {
    if (error instanceof TypeError || systemCode(error) === 'SQLITE_CANTOPEN') return null;
    throw error;
  }
}

/** Whether the write-ahead log has its index beside it, as it does while the harness runs and after it crashes. */
function isLive(file: string): boolean {
  const real = fs.realpathSync(file);
  return fs.existsSync(`${real}-wal`) && fs.existsSync(`${real}-shm`);
}

/** Whether there is a log that lost its index, as in a backup. SQLite cannot safely read it without making a new one. */
export function hasStrandedLog(file: string): boolean {
  return Boolean(statIfExists(`${fs.realpathSync(file)}-wal`)?.size) && !isLive(file);
}

/** New rows reach the write-ahead log long before they reach the file, which exists before any session does. */
export function asDatabase(file: Source): Source {
  const source = { ...file, mayLackPrompts: true };
  const log = statIfExists(`${fs.realpathSync(source.path)}-wal`);
  if (!log?.size) return source;
  const logStamp = hasStrandedLog(source.path) ? 'stranded' : stampOf(log);
  return { ...source, stamp: `${source.stamp}:${logStamp}`, bytes: source.bytes + log.size };
}

/**
 * Opens the database in place. While the harness runs, the newest rows are only in the write-ahead log, which a
 * read-only connection sees. Such a connection creates a missing log or index, so the file is then opened as immutable.
 */
export function withReadOnly<T>(file: string, work: (db: Database.Database) => T): T {
  const db = (isLive(file) ? null : openImmutable(file)) ?? new Database(file, READ_ONLY);
  try {
    return work(db);
  } finally {
    db.close();
  }
}
