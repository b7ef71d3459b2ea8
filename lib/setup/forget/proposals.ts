import type { Pantry } from '@/lib/core/pantry/pantry';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import type { StoredPlan } from '@/lib/signals/proposals/plan-format';
import { loadPlans } from '@/lib/signals/proposals/plan-store';
import { countSessions, type Evidence } from '@/lib/signals/proposals/proposal';
import { withoutWording, wordsOf } from '@/lib/signals/proposals/wording';
import type { Scope } from './scope';

export interface ProposalChange {
  before: StoredPlan;
  /** `null` if the proposal goes. */
  after: StoredPlan | null;
}

/** The plan without the wording that only the removed quotes had. */
function withoutTheirWords(plan: StoredPlan, removed: readonly Evidence[]): StoredPlan {
  const isIn = (quotes: readonly Evidence[], text: string) =>
    quotes.some(({ quote }) => wordsOf(quote).join(' ').includes(wordsOf(text).join(' ')));
  return withoutWording(plan, (text) => isIn(removed, text) && !isIn(plan.evidence, text));
}

/** A decided proposal stays while it has any evidence, so that a rejection still holds. An open one needs enough. */
export function changedProposals(pantry: Pantry, { whole, sessions }: Scope): ProposalChange[] {
  const isForgotten = (sighting: Evidence) => sessions.has(sighting.session) || whole.has(sighting.project ?? '');
  return loadPlans(pantry).plans.flatMap((before) => {
    const removed = before.evidence.filter(isForgotten);
    if (removed.length === 0) return [];
    const evidence = before.evidence.filter((sighting) => !isForgotten(sighting));
    const stays = countSessions(evidence) >= (before.planStatus === 'todo' ? MIN_SESSIONS : 1);
    return { before, after: stays ? withoutTheirWords({ ...before, evidence }, removed) : null };
  });
}
