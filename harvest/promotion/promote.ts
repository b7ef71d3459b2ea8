import { isDeepStrictEqual } from 'node:util';
import type { History } from '@/harvest/kinds/detector';
import { messageOf, type Problem } from '@/lib/base/errors';
import { hasMarks } from '@/lib/core/config/config';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { NearMiss } from '@/lib/history/last-harvest';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { loadBoard, type ProposalBoard } from '@/lib/signals/proposals/board';
import { logDueOutcomes, planStatusOf } from '@/lib/signals/proposals/log-due';
import type { PlanStatus, StoredPlan } from '@/lib/signals/proposals/plan-format';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import type { ProposalPlan } from '@/lib/signals/proposals/proposal';
import { knownPlans, type Match, matchPlans } from './match';
import { type Changes, PlanWriter } from './plan-writer';
import { isPrivate, publishable } from './private-text';
import { mergeAbsorbed, partRegrouped } from './regroup';
import { type Candidate, scopeOf } from './sightings';
import { withdrawUnfounded } from './withdraw';
import { WithheldPlans } from './withheld-plans';

const NEAR_MISSES_KEPT = 8;

export interface Promotion {
  /** How many proposals are new. */
  proposed: number;
  nearMisses: NearMiss[];
  problems: Problem[];
}

function thresholdOf({ kinds }: ProposalBoard, kind: string): number {
  return kinds.find(({ id }) => id === kind)?.tuning.threshold ?? MIN_SESSIONS;
}

function nearMisses(pantry: Pantry, board: ProposalBoard, matches: readonly Match[]): NearMiss[] {
  const short = matches.filter(
    ({ candidate, known }) => !known && candidate.sessions === thresholdOf(board, candidate.kind) - 1,
  );
  const lastAt = ({ candidate }: Match) => candidate.sightings.at(-1)?.at ?? 0;
  return short
    .sort((a, b) => lastAt(b) - lastAt(a))
    .slice(0, NEAR_MISSES_KEPT)
    .flatMap(({ candidate: { kind, sightings } }) => {
      const quotable = sightings.findLast(({ project }) => !isPrivate(pantry, project));
      const needed = thresholdOf(board, kind);
      return quotable
        ? {
            kind,
            pattern: publishable(pantry, quotable.quote),
            project: scopeOf(sightings),
            sessions: needed - 1,
            needed,
          }
        : [];
    });
}

function saveIfChanged(pantry: Pantry, plan: ProposalPlan, planStatus: PlanStatus, old?: StoredPlan): Problem[] {
  if (plan === old && planStatus === old.planStatus && !old.editedSince) return [];
  const next = { ...plan, planStatus, file: old?.file, editedSince: undefined };
  // The round trip drops keys that are `undefined`, as the index does.
  if (old?.evidence.length === plan.evidence.length && isDeepStrictEqual(JSON.parse(JSON.stringify(next)), old))
    return [];
  try {
    savePlan(pantry, next);
    return [];
  } catch (error) {
    return [
      { path: old?.file ?? plan.project ?? pantry.home, reason: `the proposal was not written: ${messageOf(error)}` },
    ];
  }
}

/** Writes a plan for each pattern that has enough sessions, and updates or withdraws the existing plans. */
export function promote(history: History, candidates: readonly Candidate[], changed: Changes): Promotion {
  const { pantry } = history;
  return withLock(pantry, 'record', () => {
    const shown = logDueOutcomes(pantry);
    const board = hasMarks(pantry, 'excluded') ? loadBoard(pantry, { withExcluded: true }) : shown;
    const plans = knownPlans(board);
    const matches = matchPlans(candidates, plans);
    const writer = new PlanWriter(history, plans, changed);
    const successors = new Map(matches.map(({ known, candidate }) => [known, candidate]));

    const withheld = changed.privacy ? new WithheldPlans(pantry) : null;
    const problems = plans.flatMap((known) => {
      const candidate = successors.get(known);
      const old = withheld?.restored(known.plan) ?? known.plan;
      const plan = candidate ? writer.update({ ...known, plan: old }, candidate) : writer.recheck(old);
      withheld?.keep(old, plan);
      const failures = saveIfChanged(pantry, plan, planStatusOf(board, plan.id), known.plan);
      if (failures.length === 0) withheld?.release(known.plan);
      return failures;
    });
    const ripe = matches.filter(({ candidate }) => candidate.sessions >= thresholdOf(board, candidate.kind));
    const saved = ripe
      .flatMap(({ candidate, known }) => (known ? [] : (writer.create(candidate) ?? [])))
      .map((plan) => saveIfChanged(pantry, plan, 'todo'));
    partRegrouped(pantry, board, ripe);
    mergeAbsorbed(pantry, matches);
    // One that the owner has parted from its group is still a part of that pattern.
    const absorbed = new Set(matches.flatMap((match) => match.absorbed));
    withdrawUnfounded(
      history,
      plans.filter((known) => !absorbed.has(known)),
      successors,
      writer.undraftable,
    );
    const proposed = saved.filter((failures) => failures.length === 0).length;
    return { proposed, nearMisses: nearMisses(pantry, board, matches), problems: [...problems, ...saved.flat()] };
  });
}
