import { groupBy } from '@/lib/base/collections';
import { localDate, recentWeeks, weekStart } from '@/lib/base/weeks';
import { timeOf, withoutUndone } from '@/lib/signals/outcomes/outcome';
import { countVerdicts, precisionOf, rate, type VerdictCounts } from '@/lib/signals/outcomes/rates';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { countSessions, REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import type { Facts } from './facts';

export interface Week extends VerdictCounts {
  kind: string;
  /** Its Monday, in the owner's time zone. */
  week: string;
  verdicts: number;
  precision: number | null;
  /** Over all verdicts up to the end of this week. */
  runningPrecision: number | null;
  runningVerdicts: number;
  signals: number;
  sessions: number;
  fireRate: number | null;
}

/** A change to a detector, for marking on its charts. */
export interface Mark {
  kind: string;
  week: string;
  label: string;
}

export function weeklyScores({ kinds }: ProposalBoard, facts: Facts, now: number, count: number): Week[] {
  const sessions = groupBy(facts.sessions, ({ startedAt }) => weekStart(startedAt));
  const signals = groupBy(facts.signals, ({ at }) => weekStart(at));
  return kinds.flatMap(({ id: kind }) => {
    const verdicts = facts.verdicts.filter((verdict) => verdict.kind === kind);
    return recentWeeks(now, count).map((start) => {
      const soFar = verdicts.filter((verdict) => timeOf(verdict) < weekStart(start, 1));
      const counts = countVerdicts(soFar.filter((verdict) => timeOf(verdict) >= start));
      const fired = (signals.get(start) ?? []).reduce((sum, row) => sum + (row.kind === kind ? row.signals : 0), 0);
      const held = countSessions(sessions.get(start) ?? []);
      const { verdicts: given, precision } = precisionOf(counts);
      const runningPrecision = precisionOf(countVerdicts(soFar)).precision;
      return {
        kind,
        week: localDate(start),
        ...counts,
        verdicts: given,
        precision,
        runningPrecision,
        runningVerdicts: soFar.length,
        signals: fired,
        sessions: held,
        fireRate: rate(fired, held),
      };
    });
  });
}

export function marksOf({ kinds, outcomes }: ProposalBoard): Mark[] {
  const weekOf = (time: string) => localDate(weekStart(Date.parse(time)));
  const unlocks = kinds.flatMap(({ id, unlockedAt, unlockedBy }) =>
    unlockedAt && unlockedBy !== 'first' ? { kind: id, week: weekOf(unlockedAt), label: 'Unlocked' } : [],
  );
  const tunings = withoutUndone(outcomes).flatMap(({ event, kind, tuning }) =>
    event === 'tuned' && tuning ? { kind, week: weekOf(tuning.from), label: 'Tuned' } : [],
  );
  return [...unlocks, ...tunings];
}

/** How often each reason was given for rejecting a kind's proposals, the commonest first. */
export function rejectionReasons({ verdicts }: Facts, kind: string): { reason: string; count: number }[] {
  const labels = new Map<string | undefined, string>([
    ...Object.entries(REJECTION_REASONS),
    [undefined, 'No reason given'],
  ]);
  const rejections = verdicts.filter((verdict) => verdict.kind === kind && verdict.event === 'rejected');
  const groups = groupBy(rejections, ({ reason }) => labels.get(reason) ?? 'Another reason');
  return [...groups].map(([reason, lines]) => ({ reason, count: lines.length })).sort((a, b) => b.count - a.count);
}
