import { and, eq } from 'drizzle-orm';
import { events, sessions } from '@/db/schema';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';

export interface SkillUse {
  harness: string;
  /** For a use in a child session, its parent. */
  session: string;
  at: number;
  skill: string;
  byOwner: boolean;
}

export function skillUsesOf(pantry: Pantry): SkillUse[] {
  const { harness, session, at, subject, by } = events;
  const rows = openIndex(pantry)
    .select({ harness, session, at, subject, by, parent: sessions.parent })
    .from(events)
    .leftJoin(sessions, and(eq(sessions.harness, harness), eq(sessions.id, session)))
    .where(eq(events.type, 'skill'))
    .all();
  return rows.map((row) => ({
    harness: row.harness,
    session: row.parent ?? row.session,
    at: row.at,
    byOwner: row.by === 'owner',
    // A harness may put a plugin's name in front of the skill's.
    skill: row.subject.replace(/^.*:/, ''),
  }));
}
