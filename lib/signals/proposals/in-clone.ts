import type { Pantry } from '@/lib/core/pantry/pantry';
import { latestClone } from '@/lib/history/sessions/clone';
import type { Proposal } from './proposal';

/** The proposal as it is carried out: in the clone last used, unless it changes a file that was found in another. */
export function inLatestClone(pantry: Pantry, proposal: Proposal): Proposal {
  const { project, change } = proposal;
  return project === null || change.type === 'use-existing'
    ? proposal
    : { ...proposal, project: latestClone(pantry, project) };
}
