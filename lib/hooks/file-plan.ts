// Files an approved plan as the session's task. It needs git and the redactor, so a hook loads it only then.

import { startGuidedTask } from '@/lib/lessons/guides/start';
import { contractInPlan } from '@/lib/tasks/contract/approved-plan';
import type { HookCall } from '@/lib/tasks/gate/hook-call';
import { loadTasks } from '@/lib/tasks/state/load';
import { isUnfinished, taskOfSession } from '@/lib/tasks/state/open';
import { hasOpenFailure, progressOf } from '@/lib/tasks/state/progress';

export async function filePlan({ pantry, location, event, approved }: HookCall): Promise<void> {
  if (!approved) return;
  const { session } = event;
  const contract = contractInPlan(approved.plan);
  const present = taskOfSession(loadTasks(pantry, location), session);
  // A plan for the task in hand is a way to get there, and must not take the place of its checks or its failures.
  const isInHand = present && isUnfinished(present) && present.contract.checks.length > 0 && !approved.followsAnother;
  if (isInHand || (present && hasOpenFailure(progressOf(present)))) return;
  const isNew = approved.followsAnother && present?.contract.goal !== contract.goal;
  await startGuidedTask(pantry, location, { ...contract, session, isNew });
}
