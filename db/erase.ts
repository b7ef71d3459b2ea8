import fs from 'node:fs';
import { askForNewBackup, backUp } from './backup';
import { type Db, setAsideFiles } from './connection';
import { analyses, caches } from './schema';

/**
 * Runs `remove`, then leaves no trace of the removed text: not in derived tables, free pages, the write-ahead log, the
 * backup or an index that was set aside. The caller holds the `harvest` lock.
 */
export function erase(db: Db, remove: () => void): void {
  // Zeroes freed pages at once, in case the process dies before the vacuum. It stays on for the rewrites that follow.
  db.$client.pragma('secure_delete = ON');
  db.transaction(
    () => {
      remove();
      db.delete(caches).run();
      db.delete(analyses).run();
      askForNewBackup(db.$client);
    },
    { behavior: 'immediate' },
  );
  db.$client.exec('VACUUM');
  backUp(db);
  for (const file of setAsideFiles(db.$client.name)) fs.rmSync(file);
  db.$client.pragma('wal_checkpoint(TRUNCATE)');
}
