import fs from 'node:fs';
import path from 'node:path';
import { readText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { complaintOf, git, tryGit } from '@/lib/base/git/run';
import { listWorktrees } from '@/lib/base/git/worktrees';
import { moveRecordFile, planMove } from '@/lib/core/record/move';
import { checkoutRecord, homeRecord, type RecordFolders } from '@/lib/core/record/record';
import type { Item } from './item';
import { clearLostWorktree } from './lost-worktree';
import { pastOf, pinCommits } from './pin';
import { requireStillMerged } from './remove-branch';
import { type Base, inCheckout, keep, type Site } from './site';
import { readUsage } from './usage';
import { requireNoWork } from './worktree-files';
import { requireSpare } from './worktrees';

/** Stopping git halfway would leave half a worktree, so it gets all the time that a slow disk may need. */
const REMOVAL_TIME_MS = 3_600_000;

/** Moves the signals and plans that no commit holds, which leaves the worktree clean in git's eyes too. */
async function saveRecord(site: Site, worktree: string, target: RecordFolders): Promise<void> {
  const checkout = inCheckout(site, worktree);
  const unsaved = await requireNoWork(site, worktree);
  const source = checkoutRecord(site.pantry, { project: site.project, checkout: worktree });
  for (const move of planMove(source, target)) {
    const entry = unsaved.find((each) => path.join(worktree, each.path) === move.from);
    if (!entry) continue;
    if (entry.state === 'changed' && move.from.endsWith('.md')) {
      // If the main checkout has the plan as it was committed, this one is simply its next version.
      const committed = await tryGit(checkout, ['cat-file', 'blob', `HEAD:${entry.path}`]);
      if (committed.code === 0 && committed.stdout === readText(move.to))
        writeFile(move.to, fs.readFileSync(move.from));
    }
    moveRecordFile(move);
  }

  const changed = unsaved.filter(({ state }) => state === 'changed').map((entry) => entry.path);
  const left = unsaved.find((entry) => fs.lstatSync(path.join(worktree, entry.path), { throwIfNoEntry: false }));
  if (left) keep(`${left.path} could not be moved to the main checkout.`);
  if (changed.length === 0) return;
  await git(checkout, ['--literal-pathspecs', 'restore', '--source=HEAD', '--staged', '--worktree', '--', ...changed]);
}

/** Checks the worktree again, saves its record, and has git remove it. Returns the bytes freed. */
export async function removeWorktree(site: Site, base: Base, item: Item): Promise<number> {
  const usage = await readUsage(site);
  const [main, ...linked] = await listWorktrees(site);
  const worktree = linked.find((each) => each.path === item.name) ?? keep('It is no longer a worktree.');
  const { commit } = worktree;
  if (commit === null || commit !== item.commit) keep('It has moved to another commit since it was listed.');
  if (item.isLost) {
    await clearLostWorktree(site, base, worktree);
    return 0;
  }
  await requireStillMerged(site, base, commit, await commitOf(site, HEADS + base.branch));
  const bytes = await requireSpare(site, base, worktree, usage);

  const checkout = inCheckout(site, worktree.path);
  await pinCommits(site, base, path.basename(worktree.path), [commit, ...(await pastOf(checkout, 'HEAD'))]);
  const { pantry, project } = site;
  const target = main?.commit ? checkoutRecord(pantry, { project, checkout: project }) : homeRecord(pantry, project);
  await saveRecord(site, worktree.path, target);
  if ((await commitOf(checkout, 'HEAD')) !== commit) keep('It has moved to another commit since it was listed.');

  // Git's own last check would overlook untracked files where the owner's config hides them.
  const args = ['-c', 'status.showUntrackedFiles=normal', 'worktree', 'remove', '--', worktree.path];
  const result = await tryGit(site, args, { timeoutMs: REMOVAL_TIME_MS });
  if (result.code !== 0) keep(`Git refused: ${complaintOf(result).replace(/, use --force.*/, '.')}`);
  return bytes;
}
