import { type Fork, findCopies } from './copies';
import { readGraph, walk } from './graph';
import { commitOf } from './refs';
import { askGit, type Repo } from './run';

export type Merge =
  /** `commit` is the one in the base's history that completes the copy. */
  | { merged: true; how: 'squash' | 'rebase'; commit: string }
  | { merged: true; how: 'ancestor' }
  /** `ahead` counts the commits that the base lacks. `isReverted` if it once had a copy of them. */
  | { merged: false; ahead: number; isReverted?: true };

/**
 * Whether the work of each of `tips` is in `base` (all are commit ids), by history or by content, offline.
 * In any doubt the answer is no. Git is called a fixed number of times, and at most a few more for a single tip.
 */
export async function findMerged(repo: Repo, base: string, tips: readonly string[]): Promise<Map<string, Merge>> {
  const unmerged = await readGraph(repo, [...tips, `^${base}`]);
  const merges = new Map<string, Merge>();
  const forks: Fork[] = [];
  for (const id of new Set(tips)) {
    const { commits, exits } = walk(unmerged, id);
    const [tip] = commits;
    merges.set(id, tip ? { merged: false, ahead: commits.length } : { merged: true, how: 'ancestor' });
    const from = exits.length > 1 ? await askGit(repo, ['merge-base', base, id]) : exits[0];
    if (tip && from) forks.push({ tip, commits, from });
  }

  for (const { fork, how, copy, isReverted } of await findCopies(repo, base, forks)) {
    // Commits that cancel out, or empty ones, leave the content as it was merged. Only their time gives them away.
    const endsWhereItWas = fork.commits.some(({ id, tree }) => id !== fork.tip.id && tree === fork.tip.tree);
    if (endsWhereItWas && fork.tip.time >= copy.time) continue;
    if (isReverted) merges.set(fork.tip.id, { merged: false, ahead: fork.commits.length, isReverted });
    else merges.set(fork.tip.id, { merged: true, how, commit: copy.id });
  }
  return merges;
}

/** Whether one branch or commit is merged into another. A name that does not exist is not. */
export async function isMerged(repo: Repo, revision: string, into: string): Promise<boolean> {
  const [tip, base] = await Promise.all([commitOf(repo, revision), commitOf(repo, into)]);
  if (tip === null || base === null) return false;
  return (await findMerged(repo, base, [tip])).get(tip)?.merged ?? false;
}
