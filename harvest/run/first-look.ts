// A first run on a large store takes a while. The plainest habits of the newest sessions are proposed before the rest
// is read. The whole harvest that follows gives them their full evidence, as if the older sessions had arrived later.

import { ingest } from '@/harvest/ingest/ingest';
import type { PendingSource } from '@/harvest/ingest/survey';
import { kinds } from '@/harvest/kinds';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { findCandidates, propose } from './detect';
import { loadHistory } from './history';

/** How many more transcripts each look reads, until one finds something. */
const LOOKS = [32, 96, 384];
/** With a larger part of the store, the whole harvest would come nearly as soon. */
const MAX_SHARE = 0.25;
/** More than a proposal needs: so few sessions cannot show how common a word is anyway. */
const SURE_SESSIONS = 5;
/** A proposal keeps its place in the inbox once it has been seen, so most places are left for the best of all. */
const MOST_PROPOSALS = 3;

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

/** Returns how many proposals it made. The caller holds the `harvest` lock, and reports any problem when it meets it again. */
export async function takeFirstLook(pantry: Pantry): Promise<number> {
  // The other kinds start out locked.
  const shown = kinds.toSorted((a, b) => a.order - b.order).slice(0, 1);
  for (const count of LOOKS) {
    let chosen: PendingSource[] = [];
    await ingest(pantry, {
      choose(pending) {
        chosen = newest(pending, count);
        return chosen;
      },
    });
    if (chosen.length === 0) break;
    const history = loadHistory(pantry);
    const sure = (await findCandidates(history, shown)).candidates
      .filter(({ sessions }) => sessions >= SURE_SESSIONS)
      .sort((a, b) => b.sessions - a.sessions);
    const { proposed } = propose(history, sure.slice(0, MOST_PROPOSALS), { privacy: false, drafts: false });
    if (proposed > 0) return proposed;
  }
  return 0;
}
