import { and, ne, or, sql } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events, prompts, sessions, signals } from '@/db/schema';
import { groupByKind, type LoggedLine } from '@/harvest/grouping';
import type { History, HistorySession, SessionAnalysis } from '@/harvest/kinds/detector';
import { FINISH_LINE_PATTERNS } from '@/harvest/kinds/loop/finish-line';
import { once } from '@/lib/base/remember';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { allSessions } from '@/lib/history/sessions/all';
import { sessionKey } from '@/lib/history/sessions/key';
import { loadLeftOut } from '@/lib/history/sessions/left-out';
import { tuningOf } from '@/lib/signals/kinds/tuning';
import { ownSignals } from '@/lib/signals/ledger/list';
import { PRIVATE_PATTERN } from '@/lib/signals/ledger/signal';
import { readOutcomeLog } from '@/lib/signals/outcomes/log';
import { loadAnalyses } from './analysis/analyses';
import { withSavedGroups } from './analysis/cache';

/** Signals that were logged from outside, or whose session's text the index no longer holds. */
function unbackedSignals(pantry: Pantry, db: Db) {
  const has = (table: typeof prompts | typeof events) =>
    sql`exists (select 1 from ${table} where session = ${sessions.id})`;
  const indexed = sql`(select ${sessions.id} from ${sessions} where ${sessions.transcribedUntil} is not null or ${has(prompts)} or ${has(events)})`;
  const isUnbacked = or(ne(signals.source, 'harvest'), sql`${signals.session} not in ${indexed}`);
  return db
    .select()
    .from(signals)
    .where(and(ownSignals(pantry), ne(signals.pattern, PRIVATE_PATTERN), isUnbacked))
    .orderBy(signals.at, signals.id)
    .all();
}

/** Sessions are analysed and grouped once, when a detector first asks. */
export function historyOf(given: Omit<History, 'groups' | 'findings'>): History {
  const { pantry, db, sessions, logged, isStrict } = given;
  const analysed = once(() => loadAnalyses(pantry, db));
  const grouped = once(async () => {
    const { encoder, sessions: typed } = await analysed();
    return withSavedGroups(db, (shelf) => groupByKind({ encoder, typed, logged, sessions }, isStrict, shelf));
  });
  return {
    ...given,
    groups: async (kind) => (await grouped()).get(kind) ?? [],
    findings: async <Finding>({ name }: SessionAnalysis<Finding>) =>
      (await analysed()).sessions.map(({ session, findings }) => ({
        session,
        found: (findings[name] ?? []) as Finding[],
      })),
  };
}

export function loadHistory(pantry: Pantry): History {
  const db = openIndex(pantry);
  const { outcomes } = readOutcomeLog(pantry);
  const isLeftOut = loadLeftOut(pantry);
  const known = new Map<string, HistorySession>(
    allSessions(db).map((session) => [sessionKey(session.harness, session.id), session]),
  );
  const harnessOf = new Map([...known.values()].map(({ id, harness }) => [id, harness]));

  const logged: LoggedLine[] = unbackedSignals(pantry, db).map(
    ({ id, at, kind, session, pattern, project, ...line }) => {
      // An agent may log a signal without knowing which harness it runs in.
      const harness = known.has(sessionKey(line.harness, session))
        ? line.harness
        : (harnessOf.get(session) ?? line.harness);
      const key = sessionKey(harness, session);
      if (!known.has(key))
        known.set(key, { harness, id: session, project, parent: null, scripted: false, startedAt: at, lastAt: at });
      return { source: id, signal: id, kind, harness, session, at, pattern, quote: pattern };
    },
  );

  for (const [key, session] of known) {
    if (isLeftOut({ cwd: null, ...session })) known.delete(key);
  }
  // The finish line's signals are in the product's own words, and have a detector of their own.
  const counted = logged.filter(
    ({ harness, session, pattern }) =>
      known.has(sessionKey(harness, session)) && !FINISH_LINE_PATTERNS.includes(pattern),
  );
  const isStrict = (kind: string) => tuningOf(outcomes, kind, pantry.now()).current.strict;
  return historyOf({ pantry, db, sessions: known, logged: counted, isStrict });
}
