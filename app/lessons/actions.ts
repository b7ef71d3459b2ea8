'use server';

import * as z from 'zod/mini';
import { addLesson } from '@/lib/lessons/add/add';
import { confirmAsOwner } from '@/lib/lessons/add/confirm';
import { removeLesson, restoreLesson } from '@/lib/lessons/change/remove';
import { reviseLesson } from '@/lib/lessons/change/revise';
import { runCleanup } from '@/lib/lessons/cleanup/cleanup';
import { FIRING_RESULTS } from '@/lib/lessons/judge/firings';
import { type Overruling, overrule } from '@/lib/lessons/judge/overrule';
import { requireLessonProject } from '@/lib/lessons/overview/overview';
import { change } from '../_server/actions';

const overrulingSchema = z.object({ lesson: z.string(), session: z.string(), outcome: z.enum(FIRING_RESULTS) });

const matches = z.optional(z.array(z.string()));
const text = z.optional(z.string());
const fieldsSchema = z.object({
  text,
  type: text,
  scope: text,
  triggers: z.optional(z.object({ errors: matches, files: matches, commands: matches, topics: matches })),
});
type Fields = z.infer<typeof fieldsSchema>;

export async function add(project: string, fields: Fields) {
  return change((pantry) => {
    const { text = '', ...rest } = fieldsSchema.parse(fields);
    return addLesson(pantry, requireLessonProject(pantry, project), { text, ...rest });
  });
}

export async function edit(project: string, id: string, fields: Fields) {
  return change((pantry) =>
    reviseLesson(pantry, requireLessonProject(pantry, project), id, fieldsSchema.parse(fields)),
  );
}

export async function remove(project: string, id: string) {
  return change((pantry) => removeLesson(pantry, requireLessonProject(pantry, project), id));
}

export async function restore(project: string, id: string) {
  return change((pantry) => restoreLesson(pantry, requireLessonProject(pantry, project), id));
}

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
