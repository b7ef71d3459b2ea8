// A session's project is its repository. Tasks, lessons and tidying go by the clone of it that the session ran in.
import fs from 'node:fs';
import { desc, eq, type SQL, sql } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';

export const cloneOfSession = sql<
  string | null
>`coalesce((select project from checkouts where path = sessions.checkout), sessions.project)`;

/** The sessions of a project, or of one clone of it. */
export function sessionsOf(folder: string): SQL {
  return sql`(sessions.project = ${folder} or sessions.checkout in (select path from checkouts where project = ${folder}))`;
}

/** The clone of a project that had the latest session, of those that still exist. A change is written there. */
export function latestClone(pantry: Pantry, project: string): string {
  const clones = clonesOf(pantry).of(project);
  if (clones.length === 1) return project;
  const used = openIndex(pantry)
    .select({ clone: cloneOfSession })
    .from(sessions)
    .where(eq(sessions.project, project))
    .orderBy(desc(sessions.lastAt))
    .all();
  const usable = clones.filter((clone) => fs.existsSync(`${clone}/.git`));
  return used.find(({ clone }) => clone !== null && usable.includes(clone))?.clone ?? project;
}
