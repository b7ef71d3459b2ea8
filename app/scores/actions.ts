'use server';

import * as z from 'zod/mini';
import { tuneKind, undoTuning } from '@/lib/scores/tune';
import type { Tuning } from '@/lib/signals/kinds/tuning';
import { change } from '../_server/actions';

const tuningSchema = z.object({ threshold: z.number(), strict: z.boolean() });

export async function tune(kind: string, tuning: Tuning) {
  return change((pantry) => tuneKind(pantry, kind, tuningSchema.parse(tuning)));
}

export async function untune(kind: string) {
  return change((pantry) => undoTuning(pantry, kind));
}
