'use server';

import * as z from 'zod/mini';
import { runCleanup } from '@/lib/lessons/cleanup';
import { confirmAsOwner } from '@/lib/lessons/confirm';
import { OUTCOMES } from '@/lib/lessons/firings';
import { type Overruling, overrule } from '@/lib/lessons/overrule';
import { requireLessonProject } from '@/lib/lessons/overview';
import { change } from '../_server/actions';

const overrulingSchema = z.object({ lesson: z.string(), session: z.string(), outcome: z.enum(OUTCOMES) });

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
