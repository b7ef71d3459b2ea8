// A worktree whose folder is gone. Git still counts it, and so lets nobody delete or check out its branch.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder, readText } from '@/lib/base/files/text';
import { git } from '@/lib/base/git/run';
import type { Worktree } from '@/lib/base/git/worktrees';
import { type Item, newItem } from './item';
import { pastOf, pinCommits } from './pin';
import { type Base, keep, type Site } from './site';

export function isLost({ path: folder, locked }: Worktree): boolean {
  return locked === null && !fs.lstatSync(folder, { throwIfNoEntry: false });
}

/** Git's name for it. Refuses if what git keeps under that name is more than a note of where it was. */
function requireOnlyEntry({ gitDir }: Site, worktree: Worktree): string {
  const entries = path.join(gitDir, 'worktrees');
  const leadsTo = (name: string) =>
    path.resolve(entries, name, readText(path.join(entries, name, 'gitdir'))?.trim() ?? '', '..');
  const name = listFolder(entries).find((each) => leadsTo(each) === worktree.path) ?? keep('Its folder is missing.');
  const held = ['modules', 'refs/worktree'].find((part) => listFolder(path.join(entries, name, part)).length > 0);
  return held ? keep(`Its folder is missing, but git still holds its ${held}.`) : name;
}

export function lostItem(site: Site, worktree: Worktree, isMerged: boolean): Item {
  const { path: name, commit, branch } = worktree;
  if (branch === null && !isMerged) keep('Its folder is missing, and no branch holds its commits.');
  requireOnlyEntry(site, worktree);
  const reason = `Its folder is missing${branch === null ? '' : `, and it still holds the branch ${branch}`}. Tick it unless the folder was moved or is on another disk.`;
  return newItem(site.project, { type: 'worktree', name, commit, bytes: 0, reason, ticked: false, isLost: true }, [
    'lost',
  ]);
}

/** Unlike `git worktree prune`, it leaves the other missing worktrees alone. */
export async function clearLostWorktree(site: Site, base: Base, worktree: Worktree): Promise<void> {
  if (!isLost(worktree)) keep('Its folder is back, or it was locked, since it was listed.');
  const name = requireOnlyEntry(site, worktree);
  await pinCommits(site, base, name, await pastOf(site, `worktrees/${name}/HEAD`));
  await git(site, ['worktree', 'remove', '--', worktree.path]);
}
