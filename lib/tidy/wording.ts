import type { Merge } from '@/lib/base/git/merged';
import { counted } from '@/lib/base/wording/counts';
import type { Base } from './site';

export function describeMerge(merge: Merge, { branch }: Base): string {
  if (!merge.merged && merge.isReverted) return `Not merged: ${branch} took its changes, then reverted them.`;
  if (!merge.merged) return `Not merged: ${counted(merge.ahead, 'commit')} that ${branch} does not have.`;
  if (merge.how === 'ancestor') return `Merged: every commit is in ${branch}.`;
  return `Merged by ${merge.how}: ${branch} has the same changes at ${merge.commit.slice(0, 7)}.`;
}
