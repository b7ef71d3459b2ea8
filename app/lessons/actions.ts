'use server';

import * as z from 'zod/mini';
import { confirmAsOwner } from '@/lib/lessons/add/confirm';
import { runCleanup } from '@/lib/lessons/cleanup/cleanup';
import { FIRING_RESULTS } from '@/lib/lessons/judge/firings';
import { type Overruling, overrule } from '@/lib/lessons/judge/overrule';
import { requireLessonProject } from '@/lib/lessons/overview/overview';
import { change } from '../_server/actions';

const overrulingSchema = z.object({ lesson: z.string(), session: z.string(), outcome: z.enum(FIRING_RESULTS) });

export async function confirm(project: string, id: string) {
  return change((pantry) => confirmAsOwner(pantry, requireLessonProject(pantry, project), id));
}

export async function judge(project: string, overruling: Overruling) {
  return change((pantry) =>
    overrule(pantry, requireLessonProject(pantry, project), overrulingSchema.parse(overruling)),
  );
}

export async function cleanUp(project: string, ids: string[]) {
  return change((pantry) => {
    return runCleanup(pantry, requireLessonProject(pantry, project).project, z.array(z.string()).parse(ids));
  });
}
