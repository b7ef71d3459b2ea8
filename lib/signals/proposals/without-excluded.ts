// Every page, export, command and tool gets proposals and verdicts from the board, and the board from here.
import type { Pantry } from '@/lib/core/pantry/pantry';
import { loadExcluded } from '@/lib/history/sessions/excluded';
import type { Outcome } from '../outcomes/outcome';
import type { StoredPlan } from './plan-format';
import { type Evidence, REJECTION_REASONS } from './proposal';
import { textsIn, withoutWording, wordsOf } from './wording';

interface PlansAndOutcomes {
  plans: StoredPlan[];
  outcomes: Outcome[];
}

type MustGo = (text: string) => boolean;

/** A draft also holds commands, which no quote shows. So any word of it that no remaining quote has may be theirs. */
function wordsNotIn(evidence: readonly Evidence[], plan: StoredPlan): MustGo {
  const kept = new Set(evidence.flatMap(({ quote }) => wordsOf(quote)));
  const texts = textsIn([plan.title, { ...plan.change, type: '' }, plan.evidence.map(({ quote }) => quote)]);
  const doubtful = new Set(texts.flatMap(wordsOf).filter((word) => !kept.has(word)));
  return (text) => wordsOf(text).some((word) => doubtful.has(word));
}

function withoutOwnersWording(line: Outcome, mustGo: MustGo): Outcome {
  const shown = { ...line };
  for (const key of ['title', 'draft', 'reason', 'skill'] as const) {
    const text = line[key];
    if (text !== undefined && !Object.hasOwn(REJECTION_REASONS, text) && mustGo(text)) delete shown[key];
  }
  return shown;
}

/** The record as if the excluded sessions had never been read. No file changes, so letting them back in restores all. */
export function withoutExcluded(pantry: Pantry, whole: PlansAndOutcomes): PlansAndOutcomes {
  const excluded = loadExcluded(pantry);
  if (!excluded) return whole;
  const hidden = new Set<string | null>();
  const trimmed = new Map<string | null, MustGo>();
  const plans = whole.plans.flatMap((plan) => {
    const evidence = plan.evidence.filter((sighting) => !excluded.has(sighting));
    if (evidence.length === plan.evidence.length && !excluded.has(plan)) return plan;
    if (evidence.length === 0) {
      hidden.add(plan.id);
      return [];
    }
    const mustGo = wordsNotIn(evidence, plan);
    trimmed.set(plan.id, mustGo);
    return withoutWording({ ...plan, evidence, why: 'Some of its sessions are excluded.' }, mustGo);
  });
  const outcomes = whole.outcomes.flatMap((line) => {
    const projects = line.projects.filter((project) => !excluded.has({ project }));
    const isAllExcluded = projects.length === 0 && line.projects.length > 0;
    const isShown = !isAllExcluded || plans.some(({ id }) => id === line.proposal);
    if (hidden.has(line.proposal) || !isShown) return [];
    const mustGo = trimmed.get(line.proposal);
    const project = excluded.has(line) ? null : line.project;
    return { ...(mustGo ? withoutOwnersWording(line, mustGo) : line), project, projects };
  });
  return { plans, outcomes };
}
