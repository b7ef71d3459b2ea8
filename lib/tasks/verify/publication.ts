import { defaultBranch, mainRemote } from '@/lib/base/git/default-branch';
import { isMerged } from '@/lib/base/git/merged';
import { git } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { repoAt, type Tree } from '../state/tree';

/** How far the work in the checkout has travelled, as of the last fetch. */
export interface Publication {
  branch: string | null;
  commit: string | null;
  defaultBranch: string | null;
  uncommitted: string[];
  /** Each of these speaks of all of the work, so with a file uncommitted none is true. */
  committed: boolean;
  pushed: boolean;
  merged: boolean;
}

/** `null` outside git. */
export async function publicationOf(pantry: Pantry, location: Location, tree: Tree): Promise<Publication | null> {
  if (!location.gitDir) return null;
  const repo = repoAt(pantry, location);
  const { branch, commit, uncommitted } = tree;
  const [main, remote] = await Promise.all([defaultBranch(repo), mainRemote(repo)]);
  const facts = { branch, commit, defaultBranch: main, uncommitted };
  if (commit === null || uncommitted.length > 0) return { ...facts, committed: false, pushed: false, merged: false };

  const [remoteRefs, isMergedHere, isMergedThere] = await Promise.all([
    git(repo, ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/remotes']),
    main !== null && isMerged(repo, commit, `refs/heads/${main}`),
    main !== null && remote !== null && isMerged(repo, commit, `refs/remotes/${remote}/${main}`),
  ]);
  return {
    ...facts,
    committed: true,
    pushed: remoteRefs !== '' || isMergedThere,
    merged: isMergedHere || isMergedThere,
  };
}
