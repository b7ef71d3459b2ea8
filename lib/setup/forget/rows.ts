// The rows of the index that belong to a forgotten session or project.
import { count, eq, type SQLWrapper, sql } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events, prompts, sessions, signals, sources } from '@/db/schema';
import type { Scope } from './scope';

/** One parameter for any number of ids. */
function inScope(column: SQLWrapper, scope: Scope) {
  return sql`${column} IN (SELECT value FROM json_each(${JSON.stringify([...scope.sessions])}))`;
}

export function countRows(db: Db, scope: Scope): { prompts: number; events: number; signals: number } {
  const countIn = (table: typeof prompts | typeof events | typeof signals) =>
    db.select({ rows: count() }).from(table).where(inScope(table.session, scope)).get()?.rows ?? 0;
  return { prompts: countIn(prompts), events: countIn(events), signals: countIn(signals) };
}

/** The ids of a session's prompts and events. */
export function recordsOf(db: Db, session: string): string[] {
  return [prompts, events].flatMap((table) =>
    db
      .select({ id: table.id })
      .from(table)
      .where(eq(table.session, session))
      .all()
      .map(({ id }) => id),
  );
}

function markLeftOut(db: Db, scope: Scope): void {
  const parents = new Map(
    db
      .select()
      .from(sessions)
      .all()
      .map(({ id, parent }) => [id, parent]),
  );
  for (const source of db.select().from(sources).all()) {
    const gone = source.sessions.filter((id) => scope.sessions.has(id));
    if (gone.length === 0) continue;
    const leftOut = gone.map((id) => ({ id, project: null, cwd: null, parent: parents.get(id) ?? null }));
    db.update(sources)
      .set({ sessions: source.sessions.filter((id) => !gone.includes(id)), leftOut: [...source.leftOut, ...leftOut] })
      .where(eq(sources.path, source.path))
      .run();
  }
}

export function deleteRows(db: Db, scope: Scope): void {
  markLeftOut(db, scope);
  for (const table of [prompts, events, signals]) db.delete(table).where(inScope(table.session, scope)).run();
  db.delete(sessions).where(inScope(sessions.id, scope)).run();
}
