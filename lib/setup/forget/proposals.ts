import { isRecord } from '@/lib/base/files/schema';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { changeSchema } from '@/lib/signals/proposals/change';
import type { StoredPlan } from '@/lib/signals/proposals/plan-format';
import { loadPlans } from '@/lib/signals/proposals/plan-store';
import { countSessions, type Evidence } from '@/lib/signals/proposals/proposal';
import type { Scope } from './scope';

/** The format's own fields, which quote nobody. */
const FIXED_FIELDS = ['type', 'file', 'what', 'path', 'name'];

export interface ProposalChange {
  before: StoredPlan;
  /** `null` if the proposal goes. */
  after: StoredPlan | null;
}

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The plan without the wording that only the removed quotes had. */
function withoutTheirWords(plan: StoredPlan, removed: readonly Evidence[]): StoredPlan {
  const isIn = (quotes: readonly Evidence[], text: string) =>
    quotes.some(({ quote }) => wordsOf(quote).includes(wordsOf(text)));
  const isTheirs = (value: unknown): boolean =>
    typeof value === 'string' && isIn(removed, value) && !isIn(plan.evidence, value);
  const standIn = plan.evidence.find(({ quote }) => quote !== '')?.quote ?? plan.gist;
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.filter((item) => !isTheirs(item)).map(clean);
    if (!isRecord(value)) return isTheirs(value) ? standIn : value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, FIXED_FIELDS.includes(key) ? item : clean(item)]),
    );
  };
  return {
    ...plan,
    title: isTheirs(plan.title) ? standIn : plan.title,
    change: changeSchema.parse(clean(plan.change)),
  };
}

/** A decided proposal stays while it has any evidence, so that a rejection still holds. An open one needs enough. */
export function changedProposals(pantry: Pantry, { project, sessions }: Scope): ProposalChange[] {
  const isForgotten = (sighting: Evidence) =>
    sessions.has(sighting.session) || (project !== null && sighting.project === project);
  return loadPlans(pantry).plans.flatMap((before) => {
    const removed = before.evidence.filter(isForgotten);
    if (removed.length === 0) return [];
    const evidence = before.evidence.filter((sighting) => !isForgotten(sighting));
    const stays = countSessions(evidence) >= (before.planStatus === 'todo' ? MIN_SESSIONS : 1);
    return { before, after: stays ? withoutTheirWords({ ...before, evidence }, removed) : null };
  });
}
