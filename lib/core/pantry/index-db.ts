import { restoreBackup } from '@/db/backup';
import { type Db, isCorruption, moveDamaged, NewerDatabaseError, openDatabase } from '@/db/connection';
import { newerVersion } from '@/lib/base/errors';
import { isOpenToOthers } from '@/lib/base/files/private';
import { statIfExists } from '@/lib/base/files/text';
import { withLock } from './locks';
import { addNotice } from './notices';
import { homePath, makeHomePrivate, type Pantry } from './pantry';

const FILE = 'index.db';
const connections = new Map<string, { db: Db; inode: number | undefined }>();

function closeIndex(file: string): void {
  connections.get(file)?.db.$client.close();
  connections.delete(file);
}

/** Sets a damaged index aside. The next `openIndex` starts a new one, which fills from the backup and the record. */
function discardIndex(pantry: Pantry, damagedInode: number | undefined): void {
  const file = homePath(pantry, FILE);
  closeIndex(file);
  withLock(pantry, 'repair', () => {
    if (damagedInode === undefined || statIfExists(file)?.ino !== damagedInode) return; // Another process already did.
    addNotice(
      pantry,
      `index.db was damaged. It was moved to ${moveDamaged(file)} and is rebuilt from history.db and the record's files.`,
    );
  });
}

function openRestored(pantry: Pantry, file: string): Db {
  const db = openDatabase(file, pantry.packageRoot);
  try {
    restoreBackup(db);
    return db;
  } catch (error) {
    db.$client.close();
    throw error;
  }
}

function connect(pantry: Pantry, file: string): Db {
  const stats = statIfExists(file);
  // Version 0.1 left its files open inside a private folder.
  if (stats && isOpenToOthers(stats)) makeHomePrivate(pantry);
  const inode = stats?.ino;
  if (inode === undefined && statIfExists(homePath(pantry, 'sessions.jsonl'))) {
    addNotice(pantry, "index.db was missing and is rebuilt from history.db and the record's files.");
  }
  try {
    return openRestored(pantry, file);
  } catch (error) {
    if (error instanceof NewerDatabaseError) throw newerVersion(error.file, error.message);
    if (!isCorruption(error)) throw error;
    discardIndex(pantry, inode);
    return openRestored(pantry, file);
  }
}

/** The SQLite index. One connection serves a process, and is replaced when the file is. */
export function openIndex(pantry: Pantry): Db {
  const file = homePath(pantry, FILE);
  const open = connections.get(file);
  if (open && open.inode === statIfExists(file)?.ino) return open.db;
  closeIndex(file);
  const db = connect(pantry, file);
  connections.set(file, { db, inode: statIfExists(file)?.ino });
  return db;
}

/** Runs `work`, and once more on a new index if it meets damage that opening did not show. It must be safe to repeat. */
export async function rebuildingDamagedIndex<T>(pantry: Pantry, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!isCorruption(error)) throw error;
    discardIndex(pantry, connections.get(homePath(pantry, FILE))?.inode);
    return work();
  }
}
