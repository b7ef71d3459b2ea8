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
/** With a larger part of the store, the whole harvest would come nearly as soon. */
const MAX_SHARE = 0.25;
/** More than a proposal needs: so few sessions cannot show how common a word is anyway. */
const SURE_SESSIONS = 5;
/** Each is drafted again from the whole history. */
const MOST_PROPOSALS = 3;
const NO_CHANGES = { privacy: false, drafts: false, sessions: new Set<string>() };

const bytesIn = (pending: readonly PendingSource[]) => pending.reduce((sum, { source }) => sum + source.bytes, 0);

/** A side log only fills the gaps between transcripts, and a database cannot be read in part. */
function newest(pending: readonly PendingSource[], count: number): PendingSource[] {
  const dated = pending.filter(({ source }) => source.changedAt && !source.mayLackPrompts);
  const latest = new Set(
    dated.toSorted((a, b) => (b.source.changedAt ?? 0) - (a.source.changedAt ?? 0)).slice(0, count),
  );
  const chosen = dated.filter((one) => latest.has(one));
  return bytesIn(chosen) <= bytesIn(pending) * MAX_SHARE ? chosen : [];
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
