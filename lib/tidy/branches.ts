import type { Merge } from '@/lib/base/git/merged';
import type { Branch } from '@/lib/base/git/refs';
import type { Remote } from '@/lib/base/git/remote';
import { branchesInOperation, type Worktree } from '@/lib/base/git/worktrees';
import { type Findings, type Item, newItem, untick } from './item';
import { protection } from './protected';
import type { Base, Site } from './site';
import type { Unfinished } from './unfinished';
import { describeMerge } from './wording';

/** What the branches are judged against. */
export interface Scene {
  base: Base;
  /** Every checkout. */
  worktrees: readonly Worktree[];
  /** By commit. One that this repository lacks has no entry. */
  merges: Map<string, Merge>;
  unfinished: Unfinished;
}

/** Tells why a branch, local or remote, stays whether or not it is merged. */
export function reservations(
  site: Site,
  base: Base,
  worktrees: readonly Worktree[],
): (branch: Branch) => string | null {
  const isProtected = protection(site);
  const busy = branchesInOperation(site.gitDir);
  const current = worktrees.filter(({ path }, index) => index === 0 || path === site.checkout);
  return ({ name, isAlias }) => {
    if (name === base.branch) return 'It is the default branch.';
    if (current.some(({ branch }) => branch === name)) return 'It is the current branch.';
    if (isProtected(name)) return 'It is protected.';
    if (isAlias) return 'It is a second name for another branch.';
    return busy.includes(name) ? 'It is being rebased or bisected.' : null;
  };
}

function judge(
  site: Site,
  { base, worktrees, merges, unfinished }: Scene,
  branches: readonly Branch[],
  describe: (branch: Branch) => Pick<Item, 'type' | 'name' | 'ticked' | 'remote' | 'needs'> & { held: string | null },
): Findings {
  const reserved = reservations(site, base, worktrees);
  const { items, kept }: Findings = { items: [], kept: [] };
  for (const branch of branches.filter(({ name }) => name !== base.branch)) {
    const { held, ...item } = describe(branch);
    const merge = merges.get(branch.commit);
    const reason = merge ? describeMerge(merge, base) : 'It has commits that were never fetched.';
    const objection = reserved(branch) ?? (merge?.merged ? held : reason);
    const doubt =
      unfinished.lasting(branch.name) ??
      unfinished.unbegun(branch) ??
      (item.needs && !item.ticked ? 'Its worktree has to go first.' : null);
    if (objection) kept.push({ type: item.type, name: item.name, reason: objection });
    else items.push(untick(newItem(site.project, { ...item, commit: branch.commit, bytes: 0, reason }), doubt));
  }
  return { items, kept };
}

/** `going` are the worktrees that can go: their branches can follow them. */
export function findBranches(site: Site, scene: Scene, branches: readonly Branch[], going: readonly Item[]): Findings {
  return judge(site, scene, branches, ({ name }) => {
    const itemOf = ({ path }: Worktree) => going.find((item) => item.name === path);
    const holders = scene.worktrees.filter(({ branch }) => branch === name);
    const staying = holders.find((holder) => !itemOf(holder));
    const held = staying ? `It is checked out in ${staying.path}, which is kept.` : null;
    const [first] = holders.map(itemOf);
    return { type: 'branch', name, ticked: first?.ticked ?? true, needs: first?.id, held };
  });
}

export function findRemoteBranches(
  site: Site,
  scene: Scene,
  remote: Remote,
  locals: readonly Branch[],
  ticked: boolean,
): Findings {
  const unmerged = new Set(locals.filter(({ commit }) => !scene.merges.get(commit)?.merged).map(({ name }) => name));
  return judge(site, scene, remote.branches, ({ name }) => ({
    type: 'remote-branch',
    name: `${remote.name}/${name}`,
    remote: remote.name,
    ticked,
    held: unmerged.has(name) ? 'The local branch of that name has work that is not merged.' : null,
  }));
}
