import { prepared } from '@/db/prepared';
import type { History } from '@/harvest/kinds/detector';
import { sessionKey } from '@/lib/history/sessions/key';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { loadBoard } from '@/lib/signals/proposals/board';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import type { StoredPlan } from '@/lib/signals/proposals/plan-format';
import { deletePlan, hasOwnersAdditions } from '@/lib/signals/proposals/plan-store';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import type { KnownPlan } from './match';
import type { Candidate } from './sightings';

/** A harvest logged the signal, and this one has read its session to that moment. */
const READ_AGAIN = `
  SELECT 1 FROM sessions WHERE harness = :harness AND id = :session AND transcribed_until >= :at
    AND EXISTS (SELECT 1 FROM signals WHERE id = :signal AND source = 'harvest')`;

/** Whether the sessions that still show the pattern, and those that could not be looked at, are too few. */
function fallsShort({ db, sessions }: History, { evidence }: StoredPlan, successor?: Candidate): boolean {
  const seen = new Set(successor?.sightings.map(({ signal }) => signal));
  const isDisproved = ({ harness, session, signal, at }: Evidence) =>
    !seen.has(signal) &&
    sessions.has(sessionKey(harness, session)) &&
    prepared(db, READ_AGAIN).get({ harness, session, signal, at: Date.parse(at) }) !== undefined;
  if ((successor?.sessions ?? 0) >= MIN_SESSIONS) return false;
  const remaining = evidence.filter((sighting) => !isDisproved(sighting));
  return remaining.length < Math.min(MIN_SESSIONS, evidence.length);
}

/**
 * Removes the harvest's own undecided, unedited proposals that it would no longer make. No verdict is logged, and one
 * that qualifies again is proposed again. `plans` are as they were before this harvest. Call it under the record lock.
 */
export function withdrawUnfounded(
  history: History,
  plans: readonly KnownPlan[],
  successors: ReadonlyMap<KnownPlan | undefined, Candidate>,
  undraftable: ReadonlySet<Candidate>,
): void {
  const isUnfounded = (known: KnownPlan) => {
    const successor = successors.get(known);
    if (successor && undraftable.has(successor)) return true;
    // Closer matching holds back new proposals. The owner has not asked to lose any.
    return !history.isStrict(known.plan.kind) && fallsShort(history, known.plan, successor);
  };
  const unfounded = plans.filter((known) => ['open', 'queued'].includes(known.status) && isUnfounded(known));
  if (unfounded.length === 0) return;

  const ids = new Set(unfounded.map(({ plan }) => plan.id));
  const { plans: saved, mergedInto } = loadBoard(history.pantry);
  const isMerged = new Set([...mergedInto].flat());
  for (const plan of saved) {
    const isUntouched = !isMerged.has(plan.id) && !isEditedByHand(plan) && plan.by !== 'refine';
    if (ids.has(plan.id) && isUntouched && !hasOwnersAdditions(plan)) deletePlan(history.pantry, plan);
  }
}
