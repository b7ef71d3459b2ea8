import { erase } from '@/db/erase';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock, withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { addForgotten } from '@/lib/history/sessions/forgotten';
import { refreshStatus } from '@/lib/scores/status/refresh';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { deletePlan, savePlan } from '@/lib/signals/proposals/plan-store';
import { applyChange } from './edit-lines';
import { type ForgetPlan, type ForgetTarget, workOutForgetting } from './plan';
import { deleteRows, recordsOf } from './rows';

function carryOut(pantry: Pantry, target: ForgetTarget): ForgetPlan {
  const db = openIndex(pantry);
  const { plan, scope, proposals, files } = workOutForgetting(pantry, target);
  // First, so that nothing is read again even if the rest is cut short. A project's forks go with it anyway.
  const { folder } = scope;
  addForgotten(pantry, [
    ...plan.sessions.map((session) => (folder === null ? { session, records: recordsOf(db, session) } : { session })),
    ...(folder === null ? [] : [{ project: folder.path, nested: folder.isNested }]),
    ...plan.projects.map((project) => ({ project })),
  ]);
  for (const { before, after } of proposals) {
    if (after) savePlan(pantry, after);
    else deletePlan(pantry, before);
  }
  files.forEach(applyChange);
  erase(db, () => deleteRows(db, scope));
  refreshStatus(pantry, logDueOutcomes(pantry));
  return plan;
}

/** Removes what `planForget` lists, for good, and sees that it is never read again. Transcripts are not touched. */
export function forget(pantry: Pantry, target: ForgetTarget): Promise<ForgetPlan> {
  return withLongLock(pantry, 'harvest', () => withLock(pantry, 'record', () => carryOut(pantry, target)));
}
