// A harness refuses to edit its own folder, where its skills and permissions are. Each keeps that behind a dot.
import type { Change } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';

export function fileOf(change: Change): string | undefined {
  return 'path' in change ? change.path : undefined;
}

/** What the owner is told before a run whose proposal is likely out of its reach. Otherwise `null`. */
export function reachNote(proposal: Proposal | null): string | null {
  if (!proposal) return null;
  const { change, id } = proposal;
  const isOwnFolder = change.type === 'skill' || change.type === 'permission' || fileOf(change)?.startsWith('.');
  return isOwnFolder
    ? `A harness cannot write its own skills or settings, so a run can only make a script or a fix. For the draft itself: pantry-signals apply ${id}`
    : null;
}
