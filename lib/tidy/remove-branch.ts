import { findMerged } from '@/lib/base/git/merged';
import { type Branch, commitOf, HEADS, listBranches } from '@/lib/base/git/refs';
import { fetchCommits, pushWithLease, readRemote } from '@/lib/base/git/remote';
import { entriesOf, git, tryGit } from '@/lib/base/git/run';
import { listWorktrees } from '@/lib/base/git/worktrees';
import { reservations } from './branches';
import { type Result, UPSTREAM_KEYS } from './history';
import { branchOf, type Item } from './item';
import { pastOf, pinCommits } from './pin';
import { type Base, keep, type Site } from './site';

/** Refuses if the default branch, now at `now`, has been rewritten so that it no longer holds `commit`. */
export async function requireStillMerged(site: Site, base: Base, commit: string, now: string | null): Promise<void> {
  if (now === base.commit) return;
  const merge = now === null ? undefined : (await findMerged(site, now, [commit])).get(commit);
  if (!merge?.merged) keep(`It is no longer merged: ${base.branch} has changed since it was listed.`);
}

async function requireAsListed(site: Site, base: Base, item: Item, branches: Branch[]): Promise<Branch> {
  const branch = branches.find(({ name }) => name === branchOf(item)) ?? keep('It is already gone.');
  if (branch.commit !== item.commit) keep('It has moved to another commit since it was listed.');
  const worktrees = await listWorktrees(site);
  const objection = reservations(site, base, worktrees)(branch);
  if (objection) keep(objection);
  // Unlike `git branch -d`, `update-ref` would delete a branch from under its checkout.
  const holder = item.type === 'branch' && worktrees.find((worktree) => worktree.branch === branch.name);
  if (holder) keep(`It is checked out in ${holder.path}.`);
  return branch;
}

/** Read before the deletion, which takes these settings with it. */
export async function upstreamOf(site: Site, branch: string): Promise<Result['upstream']> {
  const { stdout } = await tryGit(site, ['config', '--local', '-z', '--get-regexp', '^branch\\.']);
  const settings = new Map(
    entriesOf(stdout, '\0')
      .map((entry) => entry.split('\n'))
      .map(([key, value]) => [key, value]),
  );
  const own = UPSTREAM_KEYS.map((key) => [key, settings.get(`branch.${branch}.${key}`)]).filter(([, value]) => value);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

export async function removeBranch(site: Site, base: Base, item: Item): Promise<void> {
  const { name, commit } = await requireAsListed(site, base, item, await listBranches(site));
  await requireStillMerged(site, base, commit, await commitOf(site, HEADS + base.branch));
  await pinCommits(site, base, name, [commit, ...(await pastOf(site, HEADS + name))]);
  await git(site, ['update-ref', '--no-deref', '-d', HEADS + name, commit]);
  // A later branch of this name must not inherit the upstream. There is often no such section.
  await tryGit(site, ['config', '--local', '--remove-section', `branch.${name}`]);
}

export async function removeRemoteBranch(site: Site, base: Base, item: Item): Promise<void> {
  const remote = await readRemote(site, item.remote ?? keep('Its remote is not known.'));
  const { name, commit } = await requireAsListed(site, base, item, remote.branches);
  if (name === remote.defaultBranch) keep(`It is the default branch of ${remote.name}.`);
  const theirBase = remote.branches.find((branch) => branch.name === base.branch);
  if (theirBase) await fetchCommits(site, remote.name, theirBase);
  await requireStillMerged(site, base, commit, theirBase?.commit ?? null);
  await pinCommits(site, base, item.name, [commit]);
  await pushWithLease(site, remote.name, name, { from: commit, to: '' });
}
