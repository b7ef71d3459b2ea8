import { desc } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import { loadLeftOut } from './left-out';

export type Session = typeof sessions.$inferSelect;

export interface SessionFilter {
  harness?: string;
  project?: string;
}

export interface Paging {
  /** Everything, by default. */
  limit?: number;
  offset?: number;
}

/** Newest first, without those of a project that was excluded after it had been read. */
export function visibleSessions(pantry: Pantry, { harness, project }: SessionFilter = {}): Session[] {
  const isLeftOut = loadLeftOut(pantry);
  return openIndex(pantry)
    .select()
    .from(sessions)
    .orderBy(desc(sessions.startedAt), sessions.harness, sessions.id)
    .all()
    .filter((row) => (harness ?? row.harness) === row.harness && (project ?? row.project) === row.project)
    .filter((row) => !isLeftOut(row));
}
