// Groups are formed afresh in every harvest. A proposal keeps its id, and a rejection its hold, through the signals
// that a new group shares with the plan.
import { append, compareText, groupBy } from '@/lib/base/collections';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import type { StoredPlan } from '@/lib/signals/proposals/plan-format';
import { type Evidence, isAccepted, type Status } from '@/lib/signals/proposals/proposal';
import { type Candidate, candidateOf } from './sightings';

export interface KnownPlan {
  plan: StoredPlan;
  status: Status | 'merged';
  /** The signals whose quotes the owner dropped. */
  dropped?: ReadonlySet<unknown>;
  /** The one project that it was accepted for, after the others' quotes were dropped. */
  narrowedTo?: string;
}

export interface Match {
  candidate: Candidate;
  /** The plan that the candidate carries on. With none, it is new. */
  known?: KnownPlan;
  /** Undecided plans whose groups have grown together with this one. */
  absorbed: KnownPlan[];
}

interface Part {
  candidate: Candidate;
  shared: [KnownPlan, number][];
}

type PlansBySignal = Map<string, KnownPlan[]>;

const PRECEDENCE: KnownPlan['status'][] = ['rejected', 'accepted', 'edited', 'ignored', 'open', 'queued', 'merged'];

/** Whether the owner has edited the plan or ruled on it as it stands, so that its text and scope must stay. */
export function isFrozen({ plan, status }: KnownPlan): boolean {
  return isEditedByHand(plan) || status === 'rejected' || (status !== 'merged' && isAccepted({ status }));
}

export function knownPlans({ plans, proposals, lives }: ProposalBoard): KnownPlan[] {
  const byId = new Map(proposals.map((proposal) => [proposal.id, proposal]));
  return plans.map((plan) => {
    const proposal = byId.get(plan.id);
    const acceptedFor = proposal && isAccepted(proposal) ? proposal.project : null;
    return {
      plan,
      status: proposal?.status ?? 'merged',
      dropped: lives.get(plan.id)?.droppedSignals,
      ...(plan.project === null && acceptedFor !== null && { narrowedTo: acceptedFor }),
    };
  });
}

function evidenceInScope({ plan, narrowedTo }: KnownPlan): Evidence[] {
  return narrowedTo ? plan.evidence.filter(({ project }) => project === narrowedTo) : plan.evidence;
}

function indexBySignal(plans: readonly KnownPlan[]): PlansBySignal {
  const index: PlansBySignal = new Map();
  for (const known of plans) {
    for (const { signal } of evidenceInScope(known)) append(index, signal, known);
  }
  return index;
}

/** The plans that share signals with the candidate, and how many. A single shared one may be chance. */
function overlaps({ sightings }: Candidate, index: PlansBySignal): [KnownPlan, number][] {
  const hits = new Map<KnownPlan, number>();
  for (const { signal } of sightings) {
    for (const known of index.get(signal) ?? []) hits.set(known, (hits.get(known) ?? 0) + 1);
  }
  return [...hits].filter(([known, count]) => count >= Math.min(2, evidenceInScope(known).length));
}

/** A change accepted or edited for one project does nothing for the others, where the pattern may earn a proposal of its own. */
function splitByAcceptedScope(candidate: Candidate, index: PlansBySignal): Part[] {
  const shared = overlaps(candidate, index);
  const accepted = shared.filter(([known]) => isFrozen(known) && !['rejected', 'merged'].includes(known.status));
  const scopes = new Set(accepted.flatMap(([{ plan, narrowedTo }]) => narrowedTo ?? plan.project ?? []));
  if (scopes.size === 0) return [{ candidate, shared }];
  const parts = groupBy(candidate.sightings, ({ project }) =>
    project !== null && scopes.has(project) ? project : null,
  );
  return [...parts.values()]
    .map((sightings) => candidateOf(candidate, sightings))
    .map((part) => ({ candidate: part, shared: overlaps(part, index) }));
}

function byPrecedence(a: KnownPlan, b: KnownPlan): number {
  const rank = ({ status }: KnownPlan) => PRECEDENCE.indexOf(status);
  const edits = ({ plan }: KnownPlan) => Number(isEditedByHand(plan));
  return (
    rank(a) - rank(b) ||
    edits(b) - edits(a) ||
    compareText(a.plan.created, b.plan.created) ||
    b.plan.evidence.length - a.plan.evidence.length ||
    compareText(a.plan.id, b.plan.id)
  );
}

/** Pairs each candidate with its plan. A splinter of a plan that the owner has ruled on is dropped. */
export function matchPlans(candidates: readonly Candidate[], plans: readonly KnownPlan[]): Match[] {
  const index = indexBySignal(plans);
  const parts = candidates.flatMap((candidate) => splitByAcceptedScope(candidate, index));

  const successors = new Map<KnownPlan, { candidate: Candidate; count: number }>();
  for (const { candidate, shared } of parts) {
    for (const [known, count] of shared)
      if (count > (successors.get(known)?.count ?? 0)) successors.set(known, { candidate, count });
  }

  return parts.flatMap(({ candidate, shared }): Match[] => {
    const related = shared.map(([known]) => known).sort(byPrecedence);
    const [known, ...others] = related.filter((plan) => successors.get(plan)?.candidate === candidate);
    if (!known && related.some((plan) => isFrozen(plan) || plan.status === 'ignored')) return [];
    const absorbed = others.filter((other) => ['open', 'queued'].includes(other.status) && !isFrozen(other));
    return [{ candidate, known, absorbed }];
  });
}
