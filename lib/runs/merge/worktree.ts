// A run's worktree and branch. Nothing here touches another checkout.
import { PantryError } from '@/lib/base/errors';
import { makeFolderFor } from '@/lib/base/files/private';
import { statIfExists } from '@/lib/base/files/text';
import { commitOf, currentBranch, HEADS } from '@/lib/base/git/refs';
import { askGit, entriesOf, type GitOptions, git, type Repo, tryGit } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject, realPath } from '@/lib/core/projects/locate';
import type { Run } from '../state/run';

/** A hook is a command that the owner did not approve, and the agent may have written it. */
export const NO_HOOKS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor='];

export function repoOf({ env }: Pantry, { project }: Pick<Run, 'project'>): Repo {
  return { cwd: project, env };
}

/** Without its link to the repository, git would look for one further up, and reset that. */
async function inWorktree(pantry: Pantry, run: Run) {
  const repo = { cwd: run.worktree, env: pantry.env };
  const { checkout, gitDir } = locateProject(run.worktree);
  const isLinked = checkout === realPath(run.worktree) && gitDir === locateProject(run.project).gitDir;
  if (!isLinked || (await currentBranch(repo)) !== run.branch)
    throw new PantryError('conflict', `${run.worktree} is no longer a worktree on ${run.branch}. Discard the run.`);
  return (args: string[], options?: GitOptions) => git(repo, [...NO_HOOKS, ...args], options);
}

export function tipOf(pantry: Pantry, run: Run): Promise<string | null> {
  return commitOf(repoOf(pantry, run), HEADS + run.branch);
}

export async function openWorktree(pantry: Pantry, run: Run): Promise<void> {
  if (statIfExists(run.worktree)) return;
  makeFolderFor(run.worktree);
  const from = (await tipOf(pantry, run)) ? [run.branch] : ['--no-track', '-b', run.branch, run.base.commit];
  // `--force` is for a folder that was deleted by hand, and that git still has on its books.
  await git(repoOf(pantry, run), [...NO_HOOKS, 'worktree', 'add', '--quiet', '--force', run.worktree, ...from]);
}

/** Commits whatever is there, and returns the branch's tip. */
export async function commitAll(pantry: Pantry, run: Run, message: string): Promise<string> {
  const inTree = await inWorktree(pantry, run);
  await inTree(['add', '--all']);
  if (await inTree(['diff-index', '--cached', '--name-only', 'HEAD', '--']))
    await inTree(['commit', '--quiet', '--no-gpg-sign', '--file=-'], { input: message });
  return (await inTree(['rev-parse', 'HEAD'])).trim();
}

/** Leaves exactly the commit: no file that a check wrote, and no ignored one that could sway a check. */
export async function resetWorktree(pantry: Pantry, run: Run): Promise<void> {
  const inTree = await inWorktree(pantry, run);
  await inTree(['reset', '--quiet', '--hard']);
  await inTree(['clean', '--quiet', '-ffdx']);
}

/** Undoes the changes to these files. An agent that only edits could not delete one. */
export async function putBack(pantry: Pantry, run: Run, files: readonly string[]): Promise<void> {
  const inTree = await inWorktree(pantry, run);
  const restore = ['restore', `--source=${run.base.commit}`, '--staged', '--worktree'];
  await inTree(['--literal-pathspecs', ...restore, '--pathspec-from-file=-', '--pathspec-file-nul'], {
    input: files.join('\0'),
  });
  await commitAll(pantry, run, 'Put back what the contract rules out');
}

function compare(pantry: Pantry, run: Run, commit: string, ...format: string[]): Promise<string> {
  return git(repoOf(pantry, run), ['diff-tree', '-r', '--no-renames', ...format, run.base.commit, commit]);
}

/** A binary file has no lines. */
export async function changedFiles(pantry: Pantry, run: Run, commit: string) {
  const rows = entriesOf(await compare(pantry, run, commit, '--numstat', '-z'), '\0').map((row) => row.split('\t'));
  return rows.map(([added, removed, ...name]) => ({
    path: name.join('\t'),
    lines: Number(added) + Number(removed) || 0,
  }));
}

export function patchOf(pantry: Pantry, run: Run, commit: string): Promise<string> {
  return compare(pantry, run, commit, '--patch', '--no-textconv', '--no-ext-diff');
}

export async function fileAt(pantry: Pantry, run: Pick<Run, 'project'>, commit: string, file: string) {
  const { code, stdout } = await tryGit(repoOf(pantry, run), ['cat-file', 'blob', `${commit}:${file}`]);
  return code === 0 ? stdout : null;
}

export async function isAncestor(repo: Repo, commit: string, of: string): Promise<boolean> {
  return (await askGit(repo, ['merge-base', '--is-ancestor', commit, of])) !== null;
}

export function keptRef({ id }: Pick<Run, 'id'>): string {
  return `refs/pantry-signals/runs/${id}`;
}

/** Removes the worktree and the branch. All of their work stays under `keptRef`. */
export async function closeWorktree(pantry: Pantry, run: Run): Promise<void> {
  const repo = repoOf(pantry, run);
  const isWhole = await inWorktree(pantry, run).then(Boolean, () => false);
  if (isWhole) await commitAll(pantry, run, 'Keep unfinished work');
  const tip = await tipOf(pantry, run);
  if (tip && tip !== run.base.commit) await git(repo, [...NO_HOOKS, 'update-ref', keptRef(run), tip]);
  // One that the owner has moved to another branch is theirs.
  if (isWhole || !statIfExists(run.worktree)) await tryGit(repo, ['worktree', 'remove', '--force', run.worktree]);
  if (tip) await tryGit(repo, [...NO_HOOKS, 'branch', '--delete', '--force', run.branch]);
}
