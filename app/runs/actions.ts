'use server';

import * as z from 'zod/mini';
import { guardDemo } from '@/lib/base/files/demo-guard';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { backlogProjects } from '@/lib/runs/backlog/backlog';
import { discardRun, landRun } from '@/lib/runs/merge/land';
import { judgeSuggestion, requireSuggestion, type Verdict } from '@/lib/runs/roles/suggestions';
import { stopRun } from '@/lib/runs/state/lease';
import { requireRun } from '@/lib/runs/state/store';
import { launchRun } from '@/lib/runs/work/launch';
import type { RunRequest } from '@/lib/runs/work/plan';
import { offerRun } from '@/lib/views/runs';
import { change, read } from '../_server/actions';

const lines = z.optional(z.array(z.string()));
const requestSchema = z.object({ id: z.string(), harness: z.optional(z.string()), checks: lines, scope: lines });

const runNamed = (pantry: Pantry, id: string) => requireRun(pantry, backlogProjects(pantry), id);

export async function preview(request: RunRequest, project?: string) {
  return read((pantry) => {
    guardDemo(pantry.env, { run: request.id });
    return offerRun(pantry, requestSchema.parse(request), project);
  });
}

export async function start(request: RunRequest, project: string, token: string) {
  return read((pantry) =>
    launchRun(pantry, { project, request: requestSchema.parse(request), token, isUnattended: false }),
  );
}

export async function stop(id: string) {
  return change(async (pantry) => void (await stopRun(pantry, runNamed(pantry, id))));
}

export async function land(id: string, asPullRequest: boolean) {
  return change(async (pantry) => void (await landRun(pantry, runNamed(pantry, id), { asPullRequest })));
}

export async function discard(id: string) {
  return change(async (pantry) => void (await discardRun(pantry, runNamed(pantry, id))));
}

export async function judge(id: string, verdict: Verdict) {
  return change((pantry) => {
    const move = requireSuggestion(pantry, backlogProjects(pantry), id);
    return judgeSuggestion(pantry, move, z.enum(['accepted', 'rejected']).parse(verdict));
  });
}
