// The text-free list of sessions seen. With it, scores can be rebuilt after both the index and the transcripts are gone.
import path from 'node:path';
import { count, sql } from 'drizzle-orm';
import * as z from 'zod/mini';
import type { Db } from '@/db/connection';
import { sessions } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { allSessions } from './all';
import { idleSessions } from './idle';
import { sessionKey } from './key';

export const SEEN_FILE = 'sessions.jsonl';
const CACHE = 'seen-sessions';

export const seenSchema = z.object({
  harness: z.string(),
  id: z.string(),
  project: z.nullable(z.string()),
  parent: z.nullable(z.string()),
  scripted: z.boolean(),
  startedAt: isoTime,
});

function reconcile(pantry: Pantry, db: Db): Problem[] {
  const { lines, problems } = readLines(path.join(pantry.home, SEEN_FILE), seenSchema);
  const listed = new Map(lines.map((seen) => [sessionKey(seen.harness, seen.id), seen]));
  // Listed, these would pass for real sessions once their transcripts and the index are gone.
  const idle = idleSessions(db);
  const unlisted = allSessions(db).flatMap(({ harness, id, project, parent, scripted, startedAt }) => {
    const key = sessionKey(harness, id);
    const seen = listed.get(key);
    listed.delete(key);
    if (!seen && idle.has(key)) return [];
    if (seen && seen.project === project && seen.parent === parent && seen.scripted === scripted) return [];
    return [{ v: FORMAT_VERSION, harness, id, project, parent, scripted, startedAt: iso(startedAt) }];
  });
  appendLines(homePath(pantry, SEEN_FILE), unlisted, { fsync: false });
  if (listed.size > 0) {
    db.transaction(
      () => {
        for (const seen of listed.values()) {
          const startedAt = Date.parse(seen.startedAt);
          db.insert(sessions)
            .values({ ...seen, startedAt, lastAt: startedAt })
            .onConflictDoNothing()
            .run();
        }
      },
      { behavior: 'immediate' },
    );
  }
  return problems;
}

/** Changes with the list, and with any session: saving one gives it a new rowid. */
function stampOfBoth(pantry: Pantry, db: Db): string {
  const stats = statIfExists(path.join(pantry.home, SEEN_FILE));
  const rows = db.select({ count: count(), last: sql`max(rowid)` }).from(sessions).get();
  return JSON.stringify([stats && stampOf(stats), rows]);
}

export function isListInStep(pantry: Pantry, db: Db): boolean {
  return readCache(db, CACHE) === stampOfBoth(pantry, db);
}

/** Makes the list and the index agree: each gets the sessions that only the other has. A session's last line wins. */
export function syncSeenSessions(pantry: Pantry, db: Db): Problem[] {
  if (isListInStep(pantry, db)) return [];
  const problems = reconcile(pantry, db);
  if (problems.length === 0) writeCache(db, CACHE, '', stampOfBoth(pantry, db));
  return problems;
}
