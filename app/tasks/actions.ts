'use server';

import { PantryError } from '@/lib/errors/errors';
import type { Pantry } from '@/lib/pantry/pantry';
import { locateProject } from '@/lib/projects/locate';
import { acceptChange } from '@/lib/tasks/accept';
import { type OpenTask, openTask } from '@/lib/tasks/open';
import { projectsWithPlans } from '@/lib/tasks/projects';
import { reopenTask } from '@/lib/tasks/reopen';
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
