import { DAY, iso } from '@/lib/base/time';
import { percent } from '@/lib/base/wording/counts';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Tuning, tuningOf } from '../kinds/tuning';
import { isVerdict, type Outcome, timeOf, type Verdict, withoutUndone } from '../outcomes/outcome';
import { isAccepted, type ProposalPlan } from './proposal';

export const UNLOCK_PRECISION = 0.6;
export const ENOUGH_VERDICTS = 5;
export const QUIET_DAYS = 14;
/** So many kinds are open from the first run: requests and friction. */
const OPEN_AT_FIRST = 2;

export interface KindState {
  id: string;
  notices: string;
  proposes: string;
  /** ISO; `null` while it is locked. */
  unlockedAt: string | null;
  /** `earned` and `quiet` are about the kind before it. */
  unlockedBy: 'first' | 'owner' | 'earned' | 'quiet' | null;
  tuning: Tuning;
  nextTuning: (Tuning & { from: string }) | null;
}

/** When the kind first had a precision of 0.6 over five verdicts. A later dip locks nothing again. */
function earnedAt(held: readonly Outcome[], kind: string): number {
  const verdicts = new Map<string | null, Verdict>();
  for (const line of held) {
    if (line.kind !== kind || !isVerdict(line)) continue;
    verdicts.set(line.proposal, line.event);
    const accepted = [...verdicts.values()].filter((status) => isAccepted({ status })).length;
    if (verdicts.size >= ENOUGH_VERDICTS && accepted / verdicts.size >= UNLOCK_PRECISION) return timeOf(line);
  }
  return Infinity;
}

/** The first moment from `notBefore` on at which the kind has proposed nothing for 14 days. */
function quietAt(proposedAt: readonly number[], firstRun: number, notBefore: number): number {
  let quiet = Math.max(firstRun + QUIET_DAYS * DAY, notBefore);
  for (const time of proposedAt.toSorted((a, b) => a - b)) {
    if (time <= quiet) quiet = Math.max(quiet, time + QUIET_DAYS * DAY);
  }
  return quiet;
}

/** Each kind's lock and tuning, replayed from the record, so that undoing a verdict undoes what it unlocked. */
export function kindStates(pantry: Pantry, outcomes: readonly Outcome[], plans: readonly ProposalPlan[]): KindState[] {
  const now = pantry.now();
  const held = withoutUndone(outcomes);
  const firstRun = Math.min(identityOf(pantry).since, now);
  const states: KindState[] = [];
  for (const { id, notices, proposes } of pantry.kinds) {
    const before = states.at(-1);
    const ways: { by: KindState['unlockedBy']; at: number }[] = [];
    const isFirst = states.length < OPEN_AT_FIRST;
    if (isFirst) ways.push({ by: 'first', at: firstRun });
    if (before) ways.push({ by: 'earned', at: earnedAt(held, before.id) });
    if (before?.unlockedAt) {
      const proposedAt = plans.filter(({ kind }) => kind === before.id).map(({ created }) => Date.parse(created));
      ways.push({ by: 'quiet', at: quietAt(proposedAt, firstRun, Date.parse(before.unlockedAt)) });
    }
    if (pantry.config.kinds[id]?.enabled && !isFirst) {
      const logged = held.find(({ kind, event }) => kind === id && event === 'unlocked');
      ways.push({ by: 'owner', at: Math.min(now, logged ? timeOf(logged) : now) });
    }
    const [way] = ways.filter(({ at }) => at <= now).sort((a, b) => a.at - b.at);
    const { current, next } = tuningOf(outcomes, id, now);
    states.push({
      id,
      notices,
      proposes,
      unlockedAt: way ? iso(way.at) : null,
      unlockedBy: way?.by ?? null,
      tuning: current,
      nextTuning: next,
    });
  }
  return states;
}

/** What the first locked kind waits for, in words. */
export function describeNextUnlock(kinds: readonly KindState[], shortcut: string): string | null {
  const index = kinds.findIndex(({ unlockedAt }) => unlockedAt === null);
  const [before, next] = [kinds[index - 1], kinds[index]];
  if (!before || !next) return null;
  const earned = `reaches ${percent(UNLOCK_PRECISION)} over ${ENOUGH_VERDICTS} verdicts`;
  return `${next.id} unlocks when ${before.id} ${earned}, or proposes nothing for ${QUIET_DAYS} days. ${shortcut}`;
}
