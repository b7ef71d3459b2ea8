'use server';

import * as z from 'zod/mini';
import { sessionReader } from '@/harvest/run/read-sessions';
import { answerRun, closeRun, expireSurveys, readBoard, startRun } from '@/lib/tidy/board';
import type { Choice } from '@/lib/tidy/report';
import { restoreBranch } from '@/lib/tidy/restore';
import { change, read } from '../_server/actions';

const choiceSchema = z.object({ ids: z.array(z.string()), approve: z.optional(z.array(z.string())) });

export async function pollBoard() {
  return read((pantry) => readBoard(pantry, sessionReader(pantry)));
}

export async function measureAgain() {
  return change(() => expireSurveys());
}

export async function start(project: string) {
  return change((pantry) => startRun(pantry, project, sessionReader(pantry)));
}

export async function answer(project: string, choice: Choice) {
  return change(() => answerRun(project, choiceSchema.parse(choice)));
}

export async function close(project: string) {
  return change(() => closeRun(project));
}

export async function restore(project: string, id: string) {
  return change(async (pantry) => {
    await restoreBranch(pantry, project, id);
    expireSurveys([project]);
  });
}
