// A first run on a large store takes a while. The plainest habits of the newest sessions are proposed before the rest
// is read. The whole harvest that follows gives them their full evidence, as if the older sessions had arrived later.

import { ingest } from '@/harvest/ingest/ingest';
import type { PendingSource } from '@/harvest/ingest/survey';
import { kinds } from '@/harvest/kinds';
import { hasMarks } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { notePartlyRead } from '@/lib/history/last-harvest';
import { findCandidates, propose } from './detect';
import { loadHistory } from './history';
import { readTotals } from './totals';

/** How many more transcripts each look reads, until one finds something. */
const LOOKS = [32, 96, 384];
/** A store with fewer transcripts and bytes than these is read in a moment. */
const LARGE = { sources: 128, bytes: 100e6 };
/** Of the unread bytes, the most that one look takes. */
const MAX_SHARE = 0.25;
/** More than a proposal needs: so few sessions cannot show how common a word is anyway. */
const SURE_SESSIONS = 5;
/** Each is drafted again from the whole history. */
const MOST_PROPOSALS = 3;
const NO_CHANGES = { privacy: false, drafts: false, sessions: new Set<string>() };

/** A side log only fills the gaps between transcripts, and a database cannot be read in part. */
function newest(pending: readonly PendingSource[], count: number): PendingSource[] {
  const bytes = pending.reduce((sum, { source }) => sum + source.bytes, 0);
  if (pending.length < LARGE.sources && bytes < LARGE.bytes) return [];
  const newestFirst = pending
    .filter(({ source }) => source.changedAt && !source.mayLackPrompts)
    .sort((a, b) => (b.source.changedAt ?? 0) - (a.source.changedAt ?? 0));
  let room = bytes * MAX_SHARE;
  const chosen = new Set<PendingSource>();
  for (const one of newestFirst.slice(0, count)) {
    if (one.source.bytes > room) continue;
    room -= one.source.bytes;
    chosen.add(one);
  }
  // A parent is read before its children, as ever.
  return pending.filter((one) => chosen.has(one));
}

/** Returns how many proposals it made. The caller holds the `harvest` lock, and meets any problem again later. */
export async function takeFirstLook(pantry: Pantry): Promise<number> {
  // Only an older session may show that a folder belongs to a marked project.
  if (hasMarks(pantry, 'excluded') || hasMarks(pantry, 'private')) return 0;
  // The first kind needs only what was typed, and is never locked.
  const quickest = kinds.toSorted((a, b) => a.order - b.order).slice(0, 1);
  for (const count of LOOKS) {
    const before = readTotals(pantry);
    await ingest(pantry, { choose: (pending) => newest(pending, count) });
    if (readTotals(pantry).lastSave === before.lastSave) break;

    notePartlyRead(pantry);
    const history = loadHistory(pantry);
    const sure = (await findCandidates(history, quickest)).candidates
      .filter(({ sessions }) => sessions >= SURE_SESSIONS)
      .sort((a, b) => b.sessions - a.sessions);
    const { proposed } = propose(history, sure.slice(0, MOST_PROPOSALS), NO_CHANGES);
    if (proposed > 0) return proposed;
  }
  return 0;
}
