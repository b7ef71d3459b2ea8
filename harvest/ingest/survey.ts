import { eq } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { type LeftOut, sources } from '@/db/schema';
import { messageOf } from '@/lib/base/errors';
import type { Source, Store } from '@/lib/harness/store';
import type { Root } from '@/lib/history/sources/roots';

/** The stamp of a source that failed. It matches no real one, so the source is tried again on every harvest. */
export const UNREAD = '';

export type SourceRow = typeof sources.$inferSelect;

/** A source with something to read. */
export interface PendingSource {
  root: Root;
  source: Source;
  /** What the last read left. */
  before: SourceRow | undefined;
  /** Whether the cursor is of no use: the adapter changed, or a session is no longer left out. */
  fromStart: boolean;
}

interface Survey {
  /** Every source of the store, each original before its copies. */
  found: Source[];
  pending: PendingSource[];
}

type Bookmark = [path: string, stamp: string, version: number, leftOut: string];
const BOOKMARKS = 'select path, stamp, version, left_out from sources where harness = ? and root = ?';

function discover({ store, path }: Root): ReturnType<Store['discover']> {
  try {
    return store.discover(path);
  } catch (error) {
    return { sources: [], problems: [{ path, reason: messageOf(error) }] };
  }
}

/** Compares a store with what the index knows of it. Notes what is gone or out of reach. */
export function survey(db: Db, root: Root, isLeftOut: (session: LeftOut) => boolean, now: number): Survey {
  const found = discover(root);
  const rows = prepared<Bookmark>(db, BOOKMARKS).raw().all(root.harness.id, root.path);
  const unseen = new Map(rows.map((row) => [row[0], row]));

  const jobs = found.sources.flatMap((source) => {
    const known = unseen.get(source.path);
    unseen.delete(source.path);
    const [, stamp, version, leftOut = '[]'] = known ?? [];
    const fromStart = version !== root.store.version || (leftOut !== '[]' && !JSON.parse(leftOut).every(isLeftOut));
    if (!fromStart && stamp === source.stamp) return [];
    const before = known && db.select().from(sources).where(eq(sources.path, source.path)).get();
    return { root, source, before, fromStart };
  });

  if (unseen.size === 0 && found.problems.length === 0) return { found: found.sources, pending: jobs };
  db.transaction(
    () => {
      for (const { path, reason } of found.problems) {
        unseen.delete(path);
        const failure = { stamp: UNREAD, problems: [{ reason }] };
        db.insert(sources)
          .values({
            path,
            harness: root.harness.id,
            root: root.path,
            readAt: now,
            yielded: 'none-expected',
            ...failure,
          })
          .onConflictDoUpdate({ target: sources.path, set: failure })
          .run();
      }
      // Only the bookmark goes. What was read from a deleted transcript stays.
      for (const gone of unseen.keys()) db.delete(sources).where(eq(sources.path, gone)).run();
    },
    { behavior: 'immediate' },
  );
  return { found: found.sources, pending: jobs };
}
