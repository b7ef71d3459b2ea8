import { readConnection } from '@/lib/core/projects/connection';
import { locateProject } from '@/lib/core/projects/locate';
import type { Proposal } from '@/lib/signals/proposals/proposal';

/** Whether hooks run where the pattern showed. Only they can fire a lesson. */
export function hasHooks({ projects }: Proposal): boolean {
  return projects.some((project) => readConnection(locateProject(project)) !== null);
}

/** A rule goes as far down the ladder as it can: where hooks run, one with a trigger is also a lesson. */
export function makesLesson(proposal: Proposal): boolean {
  return proposal.change.type === 'lesson' || hasHooks(proposal);
}
