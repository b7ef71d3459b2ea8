import type { Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allRecords } from '@/lib/core/record/record';
import { inOrder, readOutcomeLog } from '../outcomes/log';
import { type Outcome, timeOf } from '../outcomes/outcome';
import { type Assembled, assemble } from './assemble';
import { type KindState, kindStates } from './kind-states';
import { kindLine, proposalLine } from './outcome-line';
import type { StoredPlan } from './plan-format';
import { loadPlans } from './plan-store';
import { countSessions } from './proposal';
import { rankAndQueue } from './queue';
import { withoutExcluded } from './without-excluded';

/** Everything that the record says about proposals, at one moment, less what is excluded. */
export interface ProposalBoard extends Assembled {
  plans: StoredPlan[];
  /** Every plan as its file has it, excluded or not. Save only these, and show none of them. */
  stored: StoredPlan[];
  /** The owner's lines, oldest first, `due` included. */
  outcomes: Outcome[];
  kinds: KindState[];
  /** Lines that time has made true and the log does not hold yet. */
  due: Outcome[];
  /** Lines from another machine that the data folder does not hold yet. */
  arrived: Outcome[];
  problems: Problem[];
}

// A due line's id and time follow from the record, so it is the same line whoever writes it, however late.

function dueIgnores(pantry: Pantry, { proposals, lives }: Assembled): Outcome[] {
  return proposals.flatMap((proposal) => {
    const { shown, dueAt = Infinity } = lives.get(proposal.id) ?? {};
    if (proposal.status !== 'open' || !shown || dueAt > pantry.now()) return [];
    const sessions = countSessions(proposal.evidence.filter((sighting) => timeOf(sighting) <= dueAt));
    return proposalLine(pantry, proposal, 'ignored', { id: stableId('ignored', shown.id), at: iso(dueAt), sessions });
  });
}

function dueUnlocks(pantry: Pantry, kinds: KindState[], outcomes: Outcome[]): Outcome[] {
  return kinds.flatMap(({ id, unlockedAt, unlockedBy }) => {
    const isLogged = outcomes.some(({ kind, event }) => kind === id && event === 'unlocked');
    if (!unlockedAt || !unlockedBy || unlockedBy === 'first' || isLogged) return [];
    return kindLine(pantry, id, 'unlocked', {
      id: stableId('unlocked', identityOf(pantry).owner, id),
      at: unlockedAt,
      reason: unlockedBy,
    });
  });
}

/** Reads the record and writes nothing to it. Most callers want `logDueOutcomes`. */
export function loadBoard(pantry: Pantry, { withExcluded = false } = {}): ProposalBoard {
  const now = pantry.now();
  const problems: Problem[] = [];
  const records = allRecords(pantry, problems);
  const log = readOutcomeLog(pantry, records);
  const stored = loadPlans(pantry, records);
  const whole = { plans: stored.plans, outcomes: log.outcomes };
  const { plans, outcomes } = withExcluded ? whole : withoutExcluded(pantry, whole);

  const logged = assemble(plans, outcomes, now);
  const ignores = dueIgnores(pantry, logged);
  const withIgnores = inOrder([...outcomes, ...ignores]);
  const assembled = ignores.length > 0 ? assemble(plans, withIgnores, now) : logged;
  // Excluding a project locks no kind again.
  const kinds = kindStates(pantry, inOrder([...log.outcomes, ...ignores]), plans);
  const unlocks = dueUnlocks(pantry, kinds, withIgnores);
  return {
    ...assembled,
    proposals: rankAndQueue(assembled.proposals, kinds, now),
    plans,
    stored: stored.plans,
    outcomes: inOrder([...withIgnores, ...unlocks]),
    kinds,
    due: inOrder([...ignores, ...unlocks]),
    arrived: log.arrived,
    problems: [...problems, ...log.problems, ...stored.problems],
  };
}
