import type { Db } from './connection';
import { analyses, caches } from './schema';
import { emptySearchIndex } from './search-index';

/** Runs `remove`, then leaves no trace of the removed text: not in derived tables, free pages or the write-ahead log. */
export function erase(db: Db, remove: () => void): void {
  // Zeroes freed pages at once, in case the process dies before the vacuum. It stays on for the rewrites that follow.
  db.$client.pragma('secure_delete = ON');
  db.transaction(
    () => {
      remove();
      db.delete(caches).run();
      db.delete(analyses).run();
      emptySearchIndex(db);
    },
    { behavior: 'immediate' },
  );
  db.$client.exec('VACUUM');
  db.$client.pragma('wal_checkpoint(TRUNCATE)');
}
