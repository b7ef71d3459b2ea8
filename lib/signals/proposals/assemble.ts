import { groupBy, unique } from '@/lib/base/collections';
import { slugify } from '@/lib/base/files/names';
import { DAY } from '@/lib/base/time';
import type { Outcome } from '../outcomes/outcome';
import { totalCost } from './cost';
import { draftOf } from './draft';
import { handEditSums, isEditedByHand } from './hand-edits';
import { closingVerdict, DAYS_TO_DECIDE, type Life, lifeOf } from './life';
import { needsOf } from './needs';
import type { StoredPlan } from './plan-format';
import { countSessions, isAccepted, type Proposal, type ProposalPlan } from './proposal';
import { withMerged } from './with-merged';
import { withoutDropped } from './without-dropped';

export interface Assembled {
  /** Not yet ranked, or queued for want of room. */
  proposals: Proposal[];
  /** Those that refine took out of the inbox. */
  setAside: Proposal[];
  lives: Map<string, Life>;
  /** Each merged proposal's survivor. */
  mergedInto: Map<string, string>;
}

/** Follows merges to their end. Two machines may have merged a pair both ways, and then neither is hidden. */
function survivorOf(id: string, lives: Map<string, Life>): string {
  const passed = new Set([id]);
  for (let current = id; ; ) {
    const next = lives.get(current)?.merge?.into;
    if (next === undefined || !lives.has(next)) return current;
    if (passed.has(next)) return id;
    passed.add(next);
    current = next;
  }
}

/** The title or draft that the owner gave with a verdict, unless they have since edited the plan file's. */
function verdictText(verdict: Outcome | undefined, plan: ProposalPlan, part: 'title' | 'draft'): string | undefined {
  if (verdict?.[part] === undefined) return undefined;
  const inFile = handEditSums(plan)[part];
  return inFile === undefined || inFile === verdict.replaces?.[part] ? verdict[part] : undefined;
}

function toProposal(stored: StoredPlan, merged: StoredPlan[], lives: Map<string, Life>, now: number): Proposal {
  const { planStatus: _, editedSince: __, ...own } = stored;
  const lifeFor = ({ id }: ProposalPlan) => lives.get(id) ?? lifeOf([]);
  const life = lifeFor(own);
  const joined = merged.reduce((all, other) => {
    const { droppedSignals, merge } = lifeFor(other);
    // Where the harvest joined the two, the survivor is drafted from both already.
    return merge?.reason === 'regrouped' ? all : withMerged(all, withoutDropped(other, droppedSignals));
  }, own);
  const plan = withoutDropped(joined, life.droppedSignals);
  const { evidence } = plan;
  const sessions = countSessions(evidence);
  const verdict = closingVerdict(life, sessions);
  const title = verdictText(life.edit, own, 'title') ?? plan.title;
  const ownDraft = verdictText(life.edit, own, 'draft') ?? plan.ownDraft;
  const until = life.snooze?.until;
  const snoozedUntil = !verdict && until && Date.parse(until) > now ? until : null;
  const clockResumes = snoozedUntil ? Date.parse(snoozedUntil) : now;
  const daysLeft =
    life.dueAt === undefined ? DAYS_TO_DECIDE : Math.max(0, Math.ceil((life.dueAt - clockResumes) / DAY));
  const wasAcceptedForAll = verdict?.project === null && isAccepted({ status: verdict.event });
  return {
    ...plan,
    project: wasAcceptedForAll && own.project === null ? null : plan.project,
    title,
    // A skill is named after its title.
    change:
      plan.change.type === 'skill' && title !== plan.title
        ? { ...plan.change, name: slugify(title) || plan.change.name }
        : plan.change,
    thin: plan.thin === true && ownDraft === undefined,
    needs: needsOf(plan.id, plan.change),
    by: plan.by ?? 'harvest',
    cost: totalCost([plan.cost]),
    status: verdict?.event ?? 'open',
    queuedBecause: null,
    sessions,
    harnesses: unique(evidence.map(({ harness }) => harness)).sort(),
    projects: unique(evidence.flatMap(({ project }) => project ?? [])).sort(),
    draft: ownDraft ?? draftOf(title, plan.change),
    ...(isEditedByHand(plan) && { handEditSums: handEditSums(own) }),
    isReworded: life.edit !== undefined,
    merged: merged.flatMap((other) =>
      lifeFor(other).merge?.into === own.id ? { id: other.id, title: other.title } : [],
    ),
    shownAt: life.shown?.at ?? null,
    snoozedUntil,
    daysLeft: verdict ? null : daysLeft,
    decidedAt: verdict?.at ?? null,
    reason: verdict?.reason ?? null,
    appliedAt: life.applied?.at ?? null,
    linkedSkill: life.link?.skill ?? null,
    revision: life.revision,
  };
}

/** Joins plans with their outcome lines. */
export function assemble(plans: readonly StoredPlan[], outcomes: readonly Outcome[], now: number): Assembled {
  const lines = groupBy(outcomes, ({ proposal }) => proposal);
  const lives = new Map(plans.map(({ id }) => [id, lifeOf(lines.get(id) ?? [])]));
  const mergedInto = new Map(
    plans.map(({ id }) => [id, survivorOf(id, lives)] as const).filter(([id, survivor]) => id !== survivor),
  );
  const mergedPlans = groupBy(plans, ({ id }) => mergedInto.get(id));
  const proposals = (mergedPlans.get(undefined) ?? []).map((plan) =>
    toProposal(plan, mergedPlans.get(plan.id) ?? [], lives, now),
  );
  const asideFor = ({ id, status }: Proposal) => (status === 'open' ? lives.get(id)?.setAside : undefined);
  const isAside = (one: Proposal) => asideFor(one) !== undefined && asideFor(one)?.reason !== 'thin';
  // A true habit is still proposed. With no draft worth a review, it takes no room in the inbox.
  const queuedIfThin = (one: Proposal): Proposal =>
    asideFor(one) ? { ...one, status: 'queued', queuedBecause: 'thin', thin: true, daysLeft: null } : one;
  return {
    proposals: proposals.filter((one) => !isAside(one)).map(queuedIfThin),
    setAside: proposals.filter(isAside),
    lives,
    mergedInto,
  };
}
