import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { systemCode } from '@/lib/errors/errors';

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

/**
 * Opens the database in place. While OpenCode runs, the newest rows are only in the write-ahead log, which a
 * read-only connection sees. With no log such a connection would create one, so the file is opened as immutable.
 */
export function openReadOnly(file: string): Database.Database {
  const isLive = fs.existsSync(`${fs.realpathSync(file)}-wal`);
  return (isLive ? null : openImmutable(file)) ?? new Database(file, READ_ONLY);
}
