import { findMerged } from '@/lib/base/git/merged';
import { knownCommits, listBranches } from '@/lib/base/git/refs';
import type { Remote } from '@/lib/base/git/remote';
import { listWorktrees } from '@/lib/base/git/worktrees';
import { findBranches, findRemoteBranches } from './branches';
import { findCaches } from './caches';
import type { Findings } from './item';
import type { Base, Site } from './site';
import { readUnfinished } from './unfinished';
import { readUsage } from './usage';
import { findWorktrees } from './worktrees';

/** Step 3: what can go, in the order in which it has to, and what is kept. It changes nothing. */
export async function listItems(site: Site, base: Base, remote?: Remote, tickRemote = false): Promise<Findings> {
  const [worktrees, branches, usage] = await Promise.all([listWorktrees(site), listBranches(site), readUsage(site)]);
  const tips = [...worktrees, ...branches, ...(remote?.branches ?? [])].flatMap(({ commit }) => commit ?? []);
  const merges = await findMerged(site, base.commit, [...(await knownCommits(site, tips))]);
  const scene = { base, worktrees, merges, unfinished: await readUnfinished(site, base, branches) };

  const [main, ...linked] = worktrees;
  const spare = await findWorktrees(site, scene, linked, usage);
  const findings = [spare, findBranches(site, scene, branches, spare.items)];
  if (remote) findings.push(findRemoteBranches(site, scene, remote, branches, tickRemote));
  if (main?.commit) findings.push(await findCaches(site, usage));
  return { items: findings.flatMap(({ items }) => items), kept: findings.flatMap(({ kept }) => kept) };
}
