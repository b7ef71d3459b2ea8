import { messageOf } from '@/lib/base/errors';
import { statIfExists } from '@/lib/base/files/text';
import { defaultBranch, mainRemote } from '@/lib/base/git/default-branch';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { fetchCommits, type Remote, readRemote } from '@/lib/base/git/remote';
import { git } from '@/lib/base/git/run';
import { listWorktrees, type Operation, operationIn, type Worktree } from '@/lib/base/git/worktrees';
import { counted } from '@/lib/base/wording/counts';
import { describeDirt } from './dirt';
import { loadTidySettings } from './settings';
import { type Base, inCheckout, type Site } from './site';

type StopState =
  | 'not-a-repository'
  | 'no-default-branch'
  | `mid-${Operation}`
  | 'dirty'
  | 'unreachable'
  | 'behind'
  | 'ahead'
  | 'diverged';

/** The state of the default branch. The message says what was found and, for a stop, what to do. */
export interface Check {
  state: 'up-to-date' | 'no-remote' | StopState;
  message: string;
}

/** Only a check that passed has a `base`. */
export type Checked = Check & { base?: Base; remote?: Remote };

async function checkFiles(site: Site, checkout: string, worktrees: Worktree[]): Promise<Check | null> {
  const operation = await operationIn(inCheckout(site, checkout));
  if (operation) {
    const abort = operation === 'bisect' ? 'git bisect reset' : `git ${operation} --abort`;
    const message = `${checkout} is in the middle of a ${operation}. Finish it, or run \`${abort}\`.`;
    return { state: `mid-${operation}`, message };
  }
  const message = await describeDirt(site, checkout, worktrees);
  return message === null ? null : { state: 'dirty', message };
}

/** The default branch as this repository alone knows it, unless the settings or the remote name it. */
export async function findBase(site: Site, remote?: Remote): Promise<{ branch: string | null; base: Base | null }> {
  const branch =
    loadTidySettings(site.pantry, site.project).defaultBranch ?? remote?.defaultBranch ?? (await defaultBranch(site));
  const commit = branch && (await commitOf(site, HEADS + branch));
  return { branch, base: branch && commit ? { branch, commit } : null };
}

function unreachable(remote: string, error: unknown): Check {
  const message = `The remote ${remote} is unreachable, so the state of the default branch is unknown (${messageOf(error)}). Check the network and that \`git fetch\` works without asking for a password.`;
  return { state: 'unreachable', message };
}

async function compare(site: Site, base: Base, remote: Remote): Promise<Checked> {
  const { branch } = base;
  const upstream = `${remote.name}/${branch}`;
  const theirs = remote.branches.find(({ name }) => name === branch);
  if (!theirs) {
    return { state: 'ahead', message: `${branch} is ahead of ${remote.name}, which does not have it. Push it first.` };
  }
  try {
    await fetchCommits(site, remote.name, theirs);
  } catch (error) {
    return unreachable(remote.name, error);
  }
  const counts = await git(site, ['rev-list', '--left-right', '--count', `${base.commit}...${theirs.commit}`]);
  const [ahead = 0, behind = 0] = counts.split('\t').map(Number);
  const [local, missing] = [counted(ahead, 'commit'), counted(behind, 'commit')];
  if (ahead > 0 && behind > 0) {
    const message = `${branch} has diverged from ${upstream}: ${local} only here, ${missing} only there. Run \`git pull --rebase\` on ${branch}, then push.`;
    return { state: 'diverged', message };
  }
  if (ahead > 0) return { state: 'ahead', message: `${branch} is ${local} ahead of ${upstream}. Push it first.` };
  if (behind > 0) {
    const message = `${branch} is ${missing} behind ${upstream}. Run \`git pull --ff-only\` on ${branch} first.`;
    return { state: 'behind', message };
  }
  return { state: 'up-to-date', message: `${branch} is clean and up to date with ${upstream}.`, base, remote };
}

/** Step 1: whether the default branch is clean and up to date. It changes no file and no ref. */
export async function checkMain(site: Site): Promise<Checked> {
  const worktrees = await listWorktrees(site);
  const isBare = worktrees[0]?.commit === null;
  const inMain = isBare ? null : await checkFiles(site, site.project, worktrees);
  if (inMain) return inMain;

  const remoteName = await mainRemote(site);
  let remote: Remote | undefined;
  try {
    if (remoteName !== null) remote = await readRemote(site, remoteName);
  } catch (error) {
    return unreachable(remoteName ?? '', error);
  }

  const { branch, base } = await findBase(site, remote);
  if (!base) {
    const message = branch
      ? `The default branch ${branch} does not exist here. Check it out, or correct tidy.defaultBranch in the settings.`
      : 'No default branch was found. Make a first commit, or name one as tidy.defaultBranch in the settings.';
    return { state: 'no-default-branch', message };
  }
  const holder = worktrees.slice(1).find((worktree) => worktree.branch === branch && statIfExists(worktree.path));
  const inHolder = holder && (await checkFiles(site, holder.path, worktrees));
  if (inHolder) return inHolder;
  if (remote) return compare(site, base, remote);
  return { state: 'no-remote', message: `${branch} is clean. There is no remote to compare it with.`, base };
}
