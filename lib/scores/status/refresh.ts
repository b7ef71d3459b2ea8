import { and, count, gte, sql } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { messageOf } from '@/lib/base/errors';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeFile } from '@/lib/base/files/write';
import { DAY } from '@/lib/base/time';
import { privacyStamp } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { ownSignals } from '@/lib/signals/ledger/list';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { headlineOf, newsSince } from '../digest/news';
import { loadFacts } from '../facts';
import { HOUR, type Snapshot, snapshotFile } from './snapshot';

function takeSnapshot(pantry: Pantry, board: ProposalBoard): Snapshot {
  const hour = sql<number>`${signals.at} / ${sql.raw(String(HOUR))}`;
  const recent = and(ownSignals(pantry), gte(signals.at, pantry.now() - 7 * DAY));
  const hours = openIndex(pantry).select({ hour, logged: count() }).from(signals).where(recent).groupBy(hour).all();
  return {
    open: board.proposals.filter(({ status, snoozedUntil }) => status === 'open' && !snoozedUntil).length,
    privacy: privacyStamp(pantry),
    signalsByHour: hours.map((row) => [row.hour, row.logged]),
    headline: headlineOf(newsSince(pantry, board, pantry.now() - DAY, loadFacts(pantry, board, { synced: true }))),
  };
}

/** Rewrites what the start line reads. It follows work that is already saved, so a failed write is only reported. */
export function refreshStatus(pantry: Pantry, board: ProposalBoard): Snapshot {
  const snapshot = takeSnapshot(pantry, board);
  try {
    writeFile(snapshotFile(pantry), `${JSON.stringify({ v: FORMAT_VERSION, ...snapshot })}\n`, { fsync: false });
  } catch (error) {
    console.error(`The start line's counts are out of date: ${messageOf(error)}`);
  }
  return snapshot;
}
