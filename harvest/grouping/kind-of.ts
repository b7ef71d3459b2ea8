import { jobOf } from '@/harvest/text/match-job';
import { groupBy } from '@/lib/base/collections';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import type { Group, TypedClause } from './typed-clause';

export const TEXT_KINDS = ['routine', 'loop', 'voice', 'craft'] as const;
export type TextKind = (typeof TEXT_KINDS)[number];

export function isTextKind(kind: string): kind is TextKind {
  return TEXT_KINDS.some((known) => known === kind);
}

export function kindOfClause({ turn, clause }: TypedClause): TextKind {
  if (turn.logged && isTextKind(turn.logged.kind)) return turn.logged.kind;
  const job = jobOf(clause.job);
  if (job?.kind) return job.kind;
  if (job) {
    const isComplaint = job.rule !== undefined && clause.mood !== 'request';
    return isComplaint || clause.mood === 'rule' || turn.isCorrection ? 'loop' : 'routine';
  }
  if (clause.topic === 'figures') return 'craft';
  if (clause.topic === 'wording') return 'voice';
  // "Use tabs" states a preference, where "use the planner to draft it" asks for work.
  if (turn.isCorrection || (clause.action === 'use' && clause.terms.length < 2)) return 'loop';
  return clause.mood === 'request' || clause.mood === 'question' ? 'routine' : 'loop';
}

/** The kind that most of a group's first sessions point to. Later ones have no vote. Its clauses must be in order of time. */
export function kindOf(group: Group): TextKind {
  const votes = new Map<string, TextKind>();
  for (const typed of group.steps?.[0]?.clauses ?? group.clauses) {
    if (votes.size === MIN_SESSIONS) break;
    if (!votes.has(typed.turn.sessionKey)) votes.set(typed.turn.sessionKey, kindOfClause(typed));
  }
  const tally = [...groupBy([...votes.values()], (kind) => kind)].sort((a, b) => b[1].length - a[1].length);
  return tally[0]?.[0] ?? 'routine';
}
