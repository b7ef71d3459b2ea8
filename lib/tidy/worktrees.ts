import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { statIfExists } from '@/lib/base/files/text';
import { git } from '@/lib/base/git/run';
import { madeAt, operationIn, type Worktree } from '@/lib/base/git/worktrees';
import { DAY } from '@/lib/base/time';
import type { Scene } from './branches';
import { type Findings, newItem, untick } from './item';
import { isLost, lostItem } from './lost-worktree';
import { measure } from './measure';
import { protection } from './protected';
import { requireUnused } from './running';
import { type Base, holdsProduct, inCheckout, isBehindLink, keep, type Site } from './site';
import { doubtAbout, type Usage, usedToday } from './usage';
import { describeMerge } from './wording';
import { requireNoWork } from './worktree-files';

function requireFree(site: Site, base: Base, { path: folder, branch, locked }: Worktree): void {
  if (locked !== null) keep(locked === '' ? 'It is locked.' : `It is locked (${locked}).`);
  if (!statIfExists(path.join(folder, '.git'))) keep('Its folder, or the .git in it, is missing.');
  if (isBehindLink(folder)) keep('It is reached through a link, and links are never followed.');
  if (isInside(folder, site.checkout)) keep('It is the current worktree.');
  if (holdsProduct(site.pantry, folder)) keep('The running Pantry Signals needs it.');
  if (branch === base.branch) keep('It has the default branch checked out.');
  if (branch !== null && protection(site)(branch)) keep(`It has the protected branch ${branch} checked out.`);
}

async function requireIdle(site: Site, folder: string, usage: Usage): Promise<void> {
  requireUnused(usage.running, folder);
  if (site.pantry.now() - (await madeAt(inCheckout(site, folder))) < DAY) keep('It is under a day old.');
  if (usedToday(site, usage, folder)) keep('A session used it in the last day.');
  const doubt = doubtAbout(site, usage, folder);
  if (doubt !== null) keep(`Could not tell whether a session used it in the last day: ${doubt}`);
}

/** Refuses unless the worktree can go by every rule but that it is merged. Returns its size. */
export async function requireSpare(site: Site, base: Base, worktree: Worktree, usage: Usage): Promise<number> {
  requireFree(site, base, worktree);
  const checkout = inCheckout(site, worktree.path);
  const operation = await operationIn(checkout);
  if (operation) keep(`It is in the middle of a ${operation}.`);
  if (await git(checkout, ['for-each-ref', 'refs/worktree/'])) keep('It has refs of its own under refs/worktree.');
  await requireNoWork(site, worktree.path);
  await requireIdle(site, worktree.path, usage);
  return measure(worktree.path, { isCheckout: true });
}

export async function findWorktrees(
  site: Site,
  { base, merges, unfinished }: Scene,
  linked: readonly Worktree[],
  usage: Usage,
): Promise<Findings> {
  const { items, kept }: Findings = { items: [], kept: [] };
  for (const worktree of linked) {
    const { path: name, commit, branch } = worktree;
    try {
      const merge = merges.get(commit ?? '') ?? keep('It has no commit yet.');
      if (isLost(worktree)) {
        items.push(lostItem(site, worktree, merge.merged));
        continue;
      }
      if (!merge.merged) keep(describeMerge(merge, base));
      const bytes = await requireSpare(site, base, worktree, usage);
      const reason = `${describeMerge(merge, base)} Clean, and unused for a day.`;
      const item = newItem(site.project, { type: 'worktree', name, commit, bytes, reason, ticked: true });
      const isLasting = branch !== null && unfinished.lasting(branch) !== null;
      items.push(untick(item, isLasting ? `Its branch ${branch} looks long-lived.` : usage.running.doubt));
    } catch (error) {
      kept.push({ type: 'worktree', name, reason: messageOf(error) });
    }
  }
  return { items: items.sort((a, b) => b.bytes - a.bytes), kept };
}
