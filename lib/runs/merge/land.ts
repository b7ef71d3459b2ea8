// The two ways in which a run ends. Each is safe to kill and repeat.

import { messageOf, PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { oneLine } from '@/lib/base/files/markdown';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { complaintOf, git, tryGit } from '@/lib/base/git/run';
import { branchesInOperation, listWorktrees } from '@/lib/base/git/worktrees';
import { iso } from '@/lib/base/time';
import { withLongLock } from '@/lib/core/pantry/locks';
import { addNotice } from '@/lib/core/pantry/notices';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { addLesson } from '@/lib/lessons/add/add';
import { confirmByRun } from '@/lib/lessons/add/confirm';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { findProposal } from '@/lib/signals/proposals/list';
import { proposalLine } from '@/lib/signals/proposals/outcome-line';
import { decisionLines } from '@/lib/signals/proposals/verdict';
import { withdrawApproval } from '../state/approvals';
import { setItemStatus } from '../state/backlog-file';
import { isOver, type Run } from '../state/run';
import { readRun, saveRun } from '../state/store';
import { assessMerge } from './facts';
import { mergeOfPullRequest, openPullRequest } from './pull-request';
import { closeWorktree, isAncestor, NO_HOOKS, repoOf, tipOf } from './worktree';

export interface Landing {
  asPullRequest?: boolean;
  isUnattended?: boolean;
}

function ending(pantry: Pantry, seen: Run, end: (run: Run) => Promise<Run>): Promise<Run> {
  guardDemo(pantry.env, { run: 'git' });
  return withLongLock(pantry, 'landing', () => {
    const run = readRun(pantry, seen) ?? seen;
    if (isOver(run)) throw new PantryError('refused', `${run.id} is already ${run.status}.`);
    if (run.status === 'running') throw new PantryError('refused', `${run.id} is still running. Stop it first.`);
    return end(run);
  });
}

/** One merge commit, made aside. A checkout of the branch only moves forward to it, and keeps its uncommitted work. */
async function mergeLocally(pantry: Pantry, run: Run, merge: Awaited<ReturnType<typeof assessMerge>>): Promise<string> {
  const repo = repoOf(pantry, run);
  const { branch } = run.base;
  if (branchesInOperation(locateProject(run.project).gitDir ?? '').includes(branch))
    throw new PantryError('conflict', `${branch} is in the middle of a rebase or bisect. Finish that first.`);
  const input = `${oneLine(run.contract.goal)}\n\nMerge branch '${run.branch}'.\n`;
  const made = (await git(repo, ['commit-tree', merge.tree, '-p', merge.into, '-p', merge.commit], { input })).trim();
  const checkout = (await listWorktrees(repo)).find((worktree) => worktree.branch === branch);
  const forward = ['merge', '--quiet', '--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-squash', made];
  const moved = checkout
    ? await tryGit({ ...repo, cwd: checkout.path }, [...NO_HOOKS, ...forward])
    : await tryGit(repo, ['update-ref', HEADS + branch, made, merge.into]);
  if (moved.code === 0) return made;
  throw new PantryError('conflict', `Nothing was merged into ${branch}: ${complaintOf(moved)}`);
}

function markApplied(pantry: Pantry, id: string): void {
  commitOutcomes(pantry, (board) => {
    const proposal = findProposal(board, id);
    if (!proposal || proposal.appliedAt) return [];
    return [...decisionLines(pantry, proposal, { id, verdict: 'accept' }), proposalLine(pantry, proposal, 'applied')];
  });
}

/** Only those of the attempt that passed. The change has landed by now, so a bad one is no failure of that. */
function keepLessons(pantry: Pantry, run: Run): void {
  const location = locateProject(run.project);
  for (const lesson of run.attempts.at(-1)?.lessons ?? []) {
    try {
      confirmByRun(pantry, location, addLesson(pantry, location, lesson).id, run.id);
    } catch (error) {
      addNotice(pantry, `A lesson from ${run.id} was not kept: ${messageOf(error)}`);
    }
  }
}

/** The commit by which the change is in already: merged by hand, as a pull request, or by a landing that was cut short. */
export async function mergedAs(pantry: Pantry, run: Run): Promise<string | null> {
  const repo = repoOf(pantry, run);
  const commit = (await tipOf(pantry, run)) ?? run.attempts.at(-1)?.commit ?? run.base.commit;
  const into = await commitOf(repo, HEADS + run.base.branch);
  const isMerged = into && commit !== run.base.commit && (await isAncestor(repo, commit, into));
  return isMerged ? commit : mergeOfPullRequest(pantry, run);
}

async function recordLanding(pantry: Pantry, run: Run, commit: string, unattended: boolean): Promise<Run> {
  if (run.proposal) markApplied(pantry, run.proposal);
  if (run.status === 'review') keepLessons(pantry, run);
  setItemStatus(pantry, run, 'landed');
  const landing = { at: iso(pantry.now()), commit, pullRequest: run.pullRequest ?? null, unattended };
  const landed = saveRun(pantry, { ...run, status: 'landed', reason: null, question: null, landing });
  // Git keeps one that holds anything new. `tidy` clears that, and the branch.
  await tryGit(repoOf(pantry, run), ['worktree', 'remove', run.worktree]);
  return landed;
}

/** With `asPullRequest` it stays in review, and lands at a later call, once that has been merged. */
export function landRun(
  pantry: Pantry,
  seen: Run,
  { asPullRequest, isUnattended = false }: Landing = {},
): Promise<Run> {
  return ending(pantry, seen, async (run) => {
    const merged = await mergedAs(pantry, run);
    if (merged) return recordLanding(pantry, run, merged, false);
    const merge = await assessMerge(pantry, run, { isUnattended });
    if (merge.refusals.length > 0) {
      const reasons = merge.refusals.map(({ message }) => `- ${message}`);
      throw new PantryError('refused', [`${run.id} cannot land:`, ...reasons].join('\n'));
    }
    if (asPullRequest)
      return saveRun(pantry, { ...run, pullRequest: await openPullRequest(pantry, run, merge.commit) });
    const commit = await mergeLocally(pantry, run, merge);
    return recordLanding(pantry, { ...run, pullRequest: undefined }, commit, isUnattended);
  });
}

/** Drops the item. The run's commits stay under `keptRef`. */
export function discardRun(pantry: Pantry, seen: Run): Promise<Run> {
  return ending(pantry, seen, async (run) => {
    withdrawApproval(pantry, run);
    setItemStatus(pantry, run, 'dropped');
    await closeWorktree(pantry, run);
    return saveRun(pantry, { ...run, status: 'discarded' });
  });
}
