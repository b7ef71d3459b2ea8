import type { Merge } from '../git/merged';
import { counted } from '../wording/counts';
import type { Base } from './site';

const SHOWN = 3;

/** "a, b, c and 4 more". */
export function someOf(names: readonly string[]): string {
  const shown = names.slice(0, SHOWN).join(', ');
  return names.length > SHOWN ? `${shown} and ${names.length - SHOWN} more` : shown;
}

export function describeMerge(merge: Merge, { branch }: Base): string {
  if (!merge.merged && merge.isReverted) return `Not merged: ${branch} took its changes, then reverted them.`;
  if (!merge.merged) return `Not merged: ${counted(merge.ahead, 'commit')} that ${branch} does not have.`;
  if (merge.how === 'ancestor') return `Merged: every commit is in ${branch}.`;
  return `Merged by ${merge.how}: ${branch} has the same changes at ${merge.commit.slice(0, 7)}.`;
}
