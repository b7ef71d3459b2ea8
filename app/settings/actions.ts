'use server';

import * as z from 'zod/mini';
import { type ProjectMark, setProjectMark } from '@/lib/core/pantry/update-config';
import { forget } from '@/lib/setup/forget/forget';
import { planForget } from '@/lib/setup/forget/plan';
import { setKindEnabled } from '@/lib/signals/kinds/enable';
import { change, read } from '../_server/actions';

const markSchema = z.enum(['excluded', 'private']);

export async function markProject(project: string, mark: ProjectMark, isOn: boolean) {
  return change((pantry) => setProjectMark(pantry, project, markSchema.parse(mark), z.boolean().parse(isOn)));
}

export async function previewForget(project: string) {
  return read((pantry) => planForget(pantry, { project }));
}

export async function forgetProject(project: string) {
  return change((pantry) => forget(pantry, { project }));
}

export async function enableKind(kind: string, isOn: boolean) {
  return change((pantry) => setKindEnabled(pantry, kind, z.boolean().parse(isOn)));
}
