import { and, count, gte, lt, max, min, sql } from 'drizzle-orm';
import { signals, sources } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { weekStart } from '@/lib/base/weeks';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isPartlyRead, lastHarvest } from '@/lib/history/last-harvest';
import { ownSignals } from '@/lib/signals/ledger/list';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { currentVerdicts } from '@/lib/signals/outcomes/outcome';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { type OwnSession, ownSessions } from './own-sessions';

export interface SignalCount {
  kind: string;
  project: string | null;
  harness: string;
  /** The latest of them. All fall in one week. */
  at: number;
  signals: number;
}

export interface UnreadableSource extends Problem {
  /** `null` when it cannot be told whose it is. */
  harness: string | null;
}

/** Everything that scores are worked out from. */
export interface Facts {
  verdicts: ReturnType<typeof currentVerdicts>;
  signals: SignalCount[];
  sessions: OwnSession[];
  unreadable: UnreadableSource[];
  /** The detectors have not been through the history yet. */
  isPartial: boolean;
}

/** With `only`, of the signals that are among those ids, or of those that are not. */
export function signalCounts(
  pantry: Pantry,
  sessions: readonly OwnSession[],
  only?: { ids: string[]; among: boolean },
): SignalCount[] {
  const isCounted = and(
    ownSignals(pantry),
    only && sql`(${signals.id} in (select value from json_each(${JSON.stringify(only.ids)}))) = ${Number(only.among)}`,
  );
  const { kind, project, harness, session, at, pattern } = signals;
  const columns = { kind, project, harness, at: max(at).mapWith(Number) };
  const scripted = JSON.stringify(sessions.filter((own) => own.scripted).map((own) => own.session));
  const isScripted = sql`${session} in (select value from json_each(${scripted}))`;
  const db = openIndex(pantry);
  const from = sql.placeholder('from');
  const firstFrom = db
    .select({ at: min(at) })
    .from(signals)
    .where(gte(at, from))
    .prepare();
  const typedIn = db
    .select({ ...columns, signals: count() })
    .from(signals)
    .where(and(gte(at, from), lt(at, sql.placeholder('until')), isCounted, sql`not ${isScripted}`))
    .groupBy(kind, project, harness)
    .prepare();
  // A week at a time, since working out the local week of each signal would take most of the time.
  const typed: SignalCount[] = [];
  for (let first = firstFrom.get({ from: -Infinity })?.at; typeof first === 'number'; ) {
    const until = weekStart(first, 1);
    typed.push(...typedIn.all({ from: first, until }));
    first = firstFrom.get({ from: until })?.at;
  }
  // All scripted runs together count as one session, so each of their patterns counts once.
  const once = db
    .select({ ...columns, signals: sql<number>`1` })
    .from(signals)
    .where(and(isCounted, isScripted))
    .groupBy(kind, pattern)
    .all();
  return [...typed, ...once];
}

/** A bad line in a file that otherwise reads is a loss, but it cannot explain a silence. */
function unreadableSources(pantry: Pantry): UnreadableSource[] {
  const problems = lastHarvest(pantry)?.problems.filter(({ path }) => !path.endsWith('.md')) ?? [];
  if (problems.length === 0) return [];
  const rows = openIndex(pantry)
    .select({ path: sources.path, root: sources.root, harness: sources.harness, yielded: sources.yielded })
    .from(sources)
    .all();
  const byPath = new Map(rows.map((row) => [row.path, row]));
  return problems.flatMap((problem) => {
    const source = byPath.get(problem.path);
    if (problem.code && (!source || source.yielded === 'prompts')) return [];
    return { ...problem, harness: (source ?? rows.find(({ root }) => problem.path.startsWith(root)))?.harness ?? null };
  });
}

/** With `synced`, the caller has just brought the index up to date with the ledgers. */
export function loadFacts(pantry: Pantry, board: ProposalBoard, { synced = false } = {}): Facts {
  if (!synced) syncLedgers(pantry);
  const sessions = ownSessions(pantry);
  const verdicts = currentVerdicts(board.outcomes);
  return {
    verdicts,
    signals: signalCounts(pantry, sessions),
    sessions,
    unreadable: unreadableSources(pantry),
    isPartial: isPartlyRead(pantry),
  };
}
