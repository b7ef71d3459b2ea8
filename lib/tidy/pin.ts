import { readGraph } from '@/lib/base/git/graph';
import { entriesOf, git, type Repo, tryGit } from '@/lib/base/git/run';
import type { Base } from './site';

const KEEPER = 'refs/pantry-signals/tidied';

/** The commits that a ref has pointed at. They go with its reflog when it is deleted. */
export async function pastOf(repo: Repo, ref: string): Promise<string[]> {
  return entriesOf((await tryGit(repo, ['rev-list', '--walk-reflogs', ref, '--'])).stdout);
}

/**
 * Saves commits that are about to lose their last name from `git gc`, so that a restore can work. They go into a
 * reflog, which stays out of `git log --all` and which git expires by itself (after 30 days, by default).
 */
export async function pinCommits(repo: Repo, base: Base, name: string, commits: readonly string[]): Promise<void> {
  const loose = await readGraph(repo, [...commits, `^${base.commit}`]);
  if (loose.size === 0) return;
  const parents = new Set([...loose.values()].flatMap((commit) => commit.parents));
  const tips = [...loose.keys()].filter((id) => !parents.has(id));
  for (const commit of [...tips, base.commit]) {
    await git(repo, ['update-ref', '--create-reflog', '-m', `tidy: ${name}`, KEEPER, commit]);
  }
}
