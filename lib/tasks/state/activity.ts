// What the index knows about the sessions behind a task. The `task` commands never load this: they have no database.
import { and, eq, inArray } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events } from '@/db/schema';
import { groupBy } from '@/lib/base/collections';
import { allSessions, type Session } from '@/lib/history/sessions/all';
import type { Task } from './load';

export type AgentEvent = typeof events.$inferSelect;

/** The part of one session that belongs to a task. */
export interface Stint {
  session: string;
  /** `undefined` if no transcript of it has been read. */
  indexed: Session | undefined;
  /** Its children, and theirs. */
  children: Session[];
  from: number;
  until: number;
}

function joinedAt({ facts, startedAt }: Task, session: string): number {
  const first = facts.find((fact) => fact.session === session);
  return first ? Date.parse(first.at) : startedAt;
}

/**
 * A function that gives the stints of any of these tasks. A session with several tasks is divided at the moments
 * when the later ones began.
 */
export function stintFinder(db: Db, tasks: readonly Task[]): (task: Task) => Stint[] {
  const rows = tasks.length === 0 ? [] : allSessions(db);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const byParent = groupBy(rows, ({ parent }) => parent);
  const joins = groupBy(
    tasks.flatMap((task) => task.sessions.map((session) => ({ session, at: joinedAt(task, session) }))),
    ({ session }) => session,
  );

  const childrenOf = (session: string) => {
    const found = new Set(byParent.get(session));
    for (const child of found) for (const next of byParent.get(child.id) ?? []) found.add(next);
    return [...found];
  };
  return (task) =>
    task.sessions.map((session) => {
      const own = joinedAt(task, session);
      const all = (joins.get(session) ?? []).map(({ at }) => at);
      return {
        session,
        indexed: byId.get(session),
        children: childrenOf(session),
        from: all.some((at) => at < own) ? own : Number.NEGATIVE_INFINITY,
        until: Math.min(...all.filter((at) => at > own)),
      };
    });
}

export function isDuring({ from, until }: Stint, at: number): boolean {
  return at >= from && at < until;
}

/** The commands and edits of a stint, children included, oldest first. */
export function eventsOf(db: Db, stint: Stint): AgentEvent[] {
  if (!stint.indexed) return [];
  const ids = [stint.session, ...stint.children.map(({ id }) => id)];
  return db
    .select()
    .from(events)
    .where(
      and(
        inArray(events.session, ids),
        eq(events.harness, stint.indexed.harness),
        inArray(events.type, ['command', 'edit']),
      ),
    )
    .orderBy(events.at, events.seq)
    .all()
    .filter(({ at }) => isDuring(stint, at));
}
