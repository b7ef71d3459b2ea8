import { DAY, iso } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isVerdict, timeOf } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { costliest } from '@/lib/signals/proposals/cost';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { type Savings, savingsOf } from '../effect/describe';
import { effectsOf } from '../effect/effect';
import { loadFacts } from '../facts';
import { type Finding, type FindingType, findingsOf } from './findings';

/**
 * For how many days the inbox keeps a finding that calls for an action. Most end when they are dealt with. A relapse
 * holds for good, so it leaves when the repeats stop.
 */
const DAYS_ONGOING: Partial<Record<FindingType, number>> = {
  waiting: Infinity,
  unreadable: Infinity,
  advice: Infinity,
  silent: Infinity,
  relapsed: 14,
};

export interface News {
  /** ISO. */
  since: string;
  /** Open proposals that are new since then, or that the owner has not been shown. */
  proposals: Proposal[];
  /** The few open proposals that cost most, new or not. */
  costliest: Proposal[];
  /** Findings that first held since then. */
  findings: Finding[];
  /** Older findings that still call for an action. */
  ongoing: Finding[];
  saved: Savings;
}

/** When each finding first held. One that has stopped holding is forgotten, so its return is news again. */
function firstSeen(pantry: Pantry, findings: readonly Finding[]): Map<string, number> {
  const db = openIndex(pantry);
  const stored = readCache(db, 'findings') ?? '[]';
  const known = new Map<string, number>(JSON.parse(stored));
  const times = new Map(findings.map(({ id }) => [id, known.get(id) ?? pantry.now()]));
  const current = JSON.stringify([...times]);
  if (current !== stored) writeCache(db, 'findings', '', current);
  return times;
}

/** The end of the last review: the owner's latest verdict before today's, or a week ago. */
export function lastReviewAt(pantry: Pantry, { outcomes }: ProposalBoard): number {
  const last = outcomes.findLast(
    (line) => isVerdict(line) && line.event !== 'ignored' && pantry.now() - timeOf(line) > DAY / 2,
  );
  return last ? timeOf(last) : pantry.now() - 7 * DAY;
}

export function newsSince(pantry: Pantry, board: ProposalBoard, since: number, facts = loadFacts(pantry, board)): News {
  const effects = effectsOf(pantry, board);
  const findings = findingsOf(pantry, board, facts, effects);
  const times = firstSeen(pantry, findings);
  const isNew = ({ id }: Finding) => (times.get(id) ?? Infinity) > since;
  const isOngoing = ({ id, type }: Finding) => pantry.now() - (times.get(id) ?? 0) < (DAYS_ONGOING[type] ?? 0) * DAY;
  const open = board.proposals.filter(({ status, snoozedUntil }) => status === 'open' && !snoozedUntil);
  return {
    since: iso(since),
    proposals: open.filter(({ shownAt }) => !shownAt || Date.parse(shownAt) > since),
    costliest: costliest(open),
    findings: findings.filter(isNew),
    ongoing: findings.filter((finding) => !isNew(finding) && isOngoing(finding)),
    saved: savingsOf(effects.values()),
  };
}

/** The one thing most worth saying, or `null` when there is nothing new. */
export function headlineOf({ proposals, findings }: News): string | null {
  const [best, ...others] = proposals.filter(({ shownAt }) => shownAt === null);
  if (!best) return findings[0]?.title ?? null;
  return `New: ${best.title}${others.length > 0 ? `, and ${counted(others.length, 'other')}` : ''}`;
}
