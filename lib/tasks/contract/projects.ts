import { sessions } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { listFolder } from '@/lib/base/files/text';
import { isMarked } from '@/lib/core/config/config';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { recordedProjects } from '@/lib/core/record/record';
import { cloneOfSession } from '@/lib/history/sessions/clone';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { planFolders, sessionInName } from './plan-file';

/**
 * The projects that have a plan. Those of the index are looked at too: in a sandbox, `task start` cannot note its
 * project in the data folder.
 */
export function projectsWithPlans(pantry: Pantry, problems: Problem[]): string[] {
  const indexed = openIndex(pantry).selectDistinct({ project: cloneOfSession }).from(sessions).all();
  const known = new Set([...recordedProjects(pantry, problems), ...indexed.flatMap(({ project }) => project ?? [])]);
  const isForgotten = loadForgotten(pantry);
  return [...known].filter((project) => {
    if (isMarked(pantry, project, 'excluded') || isForgotten({ id: '', project })) return false;
    try {
      const location = locateProject(project);
      // A folder that has become part of another project would list that one's tasks a second time.
      if (location.project !== project) return false;
      return planFolders(pantry, location).some((folder) => listFolder(folder).some(sessionInName));
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
      return false;
    }
  });
}
