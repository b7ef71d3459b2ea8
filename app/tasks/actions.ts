'use server';

import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { acceptChange } from '@/lib/tasks/close/accept';
import { reopenTask } from '@/lib/tasks/close/reopen';
import { projectsWithPlans } from '@/lib/tasks/contract/projects';
import { type OpenTask, openTask } from '@/lib/tasks/state/open';
import { change } from '../_server/actions';

function taskAt(pantry: Pantry, project: string, session: string): OpenTask {
  if (!projectsWithPlans(pantry, []).includes(project)) throw new PantryError('not-found', `${project} has no tasks.`);
  return openTask(pantry, locateProject(project), session);
}

export async function reopen(project: string, session: string) {
  return change(async (pantry) => {
    await reopenTask(taskAt(pantry, project, session));
  });
}

export async function accept(project: string, session: string) {
  return change((pantry) => {
    acceptChange(taskAt(pantry, project, session));
  });
}
