// At a session's close, compares what it delivered with its definition of done.

import path from 'node:path';
import { count, max } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { listFolder, stampOf, statIfExists } from '@/lib/base/files/text';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { sessionsOf } from '@/lib/history/sessions/clone';
import { planFolders, sessionInName } from '@/lib/tasks/contract/plan-file';
import { projectsWithPlans } from '@/lib/tasks/contract/projects';
import type { Stage } from './stage';

const CACHE = 'delivery';

/** Changes whenever a plan, a log or a session of the project does. */
function stampOfProject(pantry: Pantry, location: Location): string {
  const activity = openIndex(pantry)
    .select({ lastAt: max(sessions.lastAt), all: count() })
    .from(sessions)
    .where(sessionsOf(location.project))
    .get();
  const files = planFolders(pantry, location).flatMap((folder) =>
    listFolder(folder)
      .filter(sessionInName)
      .flatMap((name) => statIfExists(path.join(folder, name)) ?? []),
  );
  return stableId(JSON.stringify(activity), ...files.map(stampOf));
}

export const compareDelivery: Stage = async (pantry) => {
  const db = openIndex(pantry);
  const problems: Problem[] = [];
  for (const project of projectsWithPlans(pantry, problems)) {
    try {
      const location = locateProject(project);
      const stamp = stampOfProject(pantry, location);
      if (readCache(db, CACHE, project) === stamp) continue;
      const known = problems.length;
      // Most harvests have no task to judge, and need not load the rest.
      const { judgeTasks } = await import('./judge-tasks');
      const isAnyRunning = await judgeTasks(pantry, location, problems);
      // A running session closes with no change to any file, and a problem has to be reported every time.
      if (!isAnyRunning && problems.length === known) writeCache(db, CACHE, project, stamp);
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
    }
  }
  return problems;
};
