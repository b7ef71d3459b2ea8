import { messageOf, type Problem } from '@/lib/base/errors';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { projectsWithPlans } from '../contract/projects';
import { loadTasks } from '../state/load';
import { isOwnTask } from '../state/open';
import { type Block, progressOf, triedOf } from '../state/progress';

export interface WaitingTask extends Block {
  id: string;
  project: string;
  session: string;
  goal: string;
  tried: string[];
  /** Its place on the dashboard. */
  href: string;
}

/**
 * The owner's blocked tasks in every project, the latest first. It calls no git, and parses only the files that
 * changed since the last call. What cannot be read goes to `problems`.
 */
export function waitingTasks(pantry: Pantry, problems: Problem[] = []): WaitingTask[] {
  const { ownIds } = identityOf(pantry);
  const waiting: WaitingTask[] = [];
  for (const project of projectsWithPlans(pantry, problems)) {
    try {
      const loaded = loadTasks(pantry, locateProject(project));
      problems.push(...loaded.problems);
      for (const task of loaded.tasks) {
        const { block } = progressOf(task);
        if (!block || !isOwnTask(task, ownIds)) continue;
        const { id, session, contract } = task;
        const href = '/tasks?state=blocked';
        waiting.push({ id, project, session, goal: contract.goal, ...block, tried: triedOf(task), href });
      }
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
    }
  }
  return waiting.sort((a, b) => b.at.localeCompare(a.at));
}
