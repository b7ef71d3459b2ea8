import { messageOf, type Problem } from '@/lib/base/errors';
import { DAY } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace, readConnection } from '@/lib/core/projects/connection';
import { recordedProjects } from '@/lib/core/record/record';
import { hasHooks } from '@/lib/harness/harness';
import { readableStates, type SessionState } from '@/lib/tasks/gate/state';
import type { Stage } from './stage';

/** A child whose work was unmerged is looked at again for this long. */
const RETRY_FOR = 14 * DAY;
/** A parent that is still open may send its child more work. */
const FOLLOW_UP_MS = 30 * 60_000;

async function archiveChildrenOf(pantry: Pantry, project: string, parent: SessionState): Promise<void> {
  const harness = pantry.harnesses.filter(hasHooks).find(({ id }) => id === parent.harness);
  if (harness?.wire.archives !== 'at-harvest') return;
  const { childrenDue, markArchived } = await import('@/lib/tasks/children/children');
  const scope = { pantry, project };
  for (const child of childrenDue(scope, parent)) {
    if (!parent.closed && pantry.now() - (child.ending?.at ?? 0) < FOLLOW_UP_MS) continue;
    const { archive } = await harness.connector();
    // Once only: the owner may have archived or deleted the child already, and a child left listed harms nothing.
    markArchived(scope, child);
    await archive?.(child.session, pantry);
  }
}

/** Archives the children that are due, in harnesses that can do so only from outside the session. */
export const archiveChildren: Stage = async (pantry) => {
  const problems: Problem[] = [];
  const report = (path: string) => (error: unknown) => problems.push({ path, reason: messageOf(error) });
  for (const project of recordedProjects(pantry)) {
    try {
      if (!readConnection(locateWorkplace(project))) continue;
      const parents = readableStates({ pantry, project }, pantry.now() - RETRY_FOR);
      for (const parent of parents) await archiveChildrenOf(pantry, project, parent).catch(report(project));
    } catch (error) {
      report(project)(error);
    }
  }
  return problems;
};
