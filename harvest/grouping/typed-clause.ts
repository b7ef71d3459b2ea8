import type { Clause } from '@/harvest/text/clauses';
import { compareText } from '@/lib/base/collections';

/** A prompt, or a ledger line whose prompt is not in the index. */
export interface Turn {
  id: string;
  harness: string;
  session: string;
  /** Stands for the session when sessions are counted. */
  sessionKey: string;
  at: number;
  /** Typed into a rejection, or straight after an interrupt. */
  isCorrection: boolean;
  clauseCount: number;
  /** What the agent then spent. No group depends on it. */
  failures: number;
  seconds: number;
  /** Set for a ledger line. */
  logged?: { signal: string; kind: string; pattern: string; quote: string };
}

/** A clause's place in the `ClauseTable`. */
export type Row = number;
/** In rising order. */
export type Rows = ArrayLike<Row>;

/** The place of the last of these rows that is not after `row`. */
export function placeOf(row: Row, rows: Rows): number {
  let low = 0;
  for (let high = rows.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if ((rows[middle] ?? 0) <= row) low = middle;
    else high = middle;
  }
  return low;
}

export interface TypedClause {
  turn: Turn;
  clause: Clause;
}

export interface TableClause extends TypedClause {
  row: Row;
}

/** The clauses of one request or instruction. */
export interface Group<Member extends TypedClause = TypedClause> {
  clauses: Member[];
  /** The common job that they ask for, if they were grouped by one. */
  job?: string;
  /** The terms that most of them share, if they were grouped by their words. */
  shared: string[];
  /** The groups that became steps of this one. */
  steps?: Group<Member>[];
}

/** A group while it is being formed. */
export type TableGroup = Group<TableClause>;

/** In clauses. A longer prompt is a specification or a story, and any one clause of it counts for less. */
export const SHORT_PROMPT = 4;

/** Scripted runs count each for itself here. Promotion counts them as one. */
export function sessionsIn(clauses: readonly TypedClause[]): number {
  return new Set(clauses.map(({ turn }) => turn.sessionKey)).size;
}

export function spansSessions(clauses: readonly TypedClause[]): boolean {
  return clauses.some(({ turn }) => turn.sessionKey !== clauses[0]?.turn.sessionKey);
}

/** Oldest first, and the same on every machine. */
export function byTime(a: TypedClause, b: TypedClause): number {
  return a.turn.at - b.turn.at || compareText(a.turn.id, b.turn.id) || a.clause.index - b.clause.index;
}
