import { prepared } from '@/db/prepared';
import type { History } from '@/harvest/kinds/detector';
import { withLock } from '@/lib/core/pantry/locks';
import { loadBoard } from '@/lib/signals/proposals/board';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import { deletePlan } from '@/lib/signals/proposals/plan-store';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import type { Candidate } from './sightings';

const ofSighting = (table: string) => `SELECT 1 FROM ${table} WHERE session = :session AND at = :at`;
/** The transcript was read to that moment, and the index has nothing there. */
const DISPROVED = `
  SELECT 1 FROM sessions WHERE harness = :harness AND id = :session AND transcribed_until >= :at
    AND NOT EXISTS (${ofSighting('prompts')}) AND NOT EXISTS (${ofSighting('events')})
    AND EXISTS (SELECT 1 FROM signals WHERE id = :signal AND source = 'harvest')`;

/** Removes the undecided, unedited proposals that rest only on text which has turned out not to be the owner's. */
export function withdrawUnfounded({ pantry, db }: History, candidates: readonly Candidate[]): void {
  const seen = new Set(candidates.flatMap(({ sightings }) => sightings.map(({ signal }) => signal)));
  const isDisproved = ({ harness, session, signal, at }: Evidence) =>
    !seen.has(signal) && prepared(db, DISPROVED).get({ harness, session, signal, at: Date.parse(at) }) !== undefined;
  withLock(pantry, 'record', () => {
    const { plans, proposals, mergedInto } = loadBoard(pantry);
    const survivors = new Set(mergedInto.values());
    const undecided = new Set(proposals.filter(({ decidedAt }) => decidedAt === null).map(({ id }) => id));
    for (const plan of plans) {
      const isUnfounded = plan.evidence.length > 0 && plan.evidence.every(isDisproved);
      const isUntouched = undecided.has(plan.id) && !survivors.has(plan.id) && !isEditedByHand(plan);
      if (isUnfounded && isUntouched) deletePlan(pantry, plan);
    }
  });
}
