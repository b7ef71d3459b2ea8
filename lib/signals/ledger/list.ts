import { and, count, desc, eq, inArray, type SQL, sql } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { loadExcluded } from '@/lib/history/sessions/excluded';
import { syncLedgers } from './sync';

export interface SignalFilter {
  kind?: string;
  project?: string;
  harness?: string;
  session?: string;
  /** Part of the pattern, in any letter case. */
  text?: string;
}

export type ListedSignal = Omit<typeof signals.$inferSelect, 'at'> & { at: string };

/** The condition for the signals that count and are shown: no teammate's, and none of an excluded project. */
export function ownSignals(pantry: Pantry): SQL {
  const isOwn = inArray(signals.owner, identityOf(pantry).ownIds);
  const excluded = loadExcluded(pantry);
  if (!excluded) return isOwn;
  const rows = openIndex(pantry).selectDistinct({ project: signals.project }).from(signals).all();
  const projects = rows.map(({ project }) => project).filter((project) => excluded.has({ project }));
  const listed = (values: Iterable<unknown>) => sql`(select value from json_each(${JSON.stringify([...values])}))`;
  return sql`(${isOwn} and ifnull(${signals.project}, '') not in ${listed(projects)} and ${signals.session} not in ${listed(excluded.sessions)})`;
}

/** One page of the owner's signals, newest first. */
export function listSignals(
  pantry: Pantry,
  filter: SignalFilter,
  { offset = 0, limit = 50 } = {},
): { signals: ListedSignal[]; total: number } {
  syncLedgers(pantry);
  const db = openIndex(pantry);
  const exact = (['kind', 'project', 'harness', 'session'] as const).map((key) => {
    const wanted = filter[key];
    return wanted ? eq(signals[key], wanted) : undefined;
  });
  const where = and(
    ownSignals(pantry),
    ...exact,
    filter.text ? sql`instr(lower(${signals.pattern}), lower(${filter.text})) > 0` : undefined,
  );
  const rows = db.select().from(signals).where(where).orderBy(desc(signals.at)).limit(limit).offset(offset).all();
  const total = db.select({ total: count() }).from(signals).where(where).get()?.total ?? 0;
  return { signals: rows.map((row) => ({ ...row, at: iso(row.at) })), total };
}
