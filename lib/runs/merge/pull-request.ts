import { PantryError } from '@/lib/base/errors';
import { codeSpan, escapeMarkdown, oneLine } from '@/lib/base/files/markdown';
import { isRecord, parseRecord } from '@/lib/base/files/schema';
import { mainRemote } from '@/lib/base/git/default-branch';
import { HEADS } from '@/lib/base/git/refs';
import { git } from '@/lib/base/git/run';
import { unattended } from '@/lib/base/git/unattended';
import { isOnPath } from '@/lib/base/on-path';
import { endingOf, type ProcessResult, runProcess } from '@/lib/base/process/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import type { Run } from '../state/run';
import { repoOf } from './worktree';

const TIMEOUT_MS = 60_000;
const ADDRESS = /https?:\/\/\S+\/pull\/\d+/;

function requireGh(pantry: Pantry, run: Run) {
  if (!isOnPath(pantry, 'gh')) throw new PantryError('not-found', 'A pull request needs "gh" on the PATH.');
  return (args: string[], input?: string) =>
    runProcess('gh', args, { cwd: run.project, env: unattended(pantry.env), timeoutMs: TIMEOUT_MS, input });
}

const causeOf = (ran: ProcessResult) => redactSecrets(oneLine(ran.stderr)) || endingOf(ran);

/** The commit that merged the run's pull request, by a squash or otherwise. `null` if none has. */
export async function mergeOfPullRequest(pantry: Pantry, run: Run): Promise<string | null> {
  if (!run.pullRequest) return null;
  const ran = await requireGh(pantry, run)(['pr', 'view', run.pullRequest, '--json', 'state,mergeCommit']);
  const { state, mergeCommit } = parseRecord(ran.stdout) ?? {};
  if (!state) throw new PantryError('refused', `gh did not say whether ${run.pullRequest} is merged: ${causeOf(ran)}`);
  return state === 'MERGED' && isRecord(mergeCommit) ? String(mergeCommit.oid) : null;
}

/** Pushes the commit and opens a pull request, or finds the one that is open. Returns its address. */
export async function openPullRequest(pantry: Pantry, run: Run, commit: string): Promise<string> {
  const repo = repoOf(pantry, run);
  const gh = requireGh(pantry, run);
  const remote = await mainRemote(repo);
  if (!remote) throw new PantryError('refused', 'A pull request needs a remote, and this repository has none.');
  await git(repo, ['push', '--quiet', '--no-follow-tags', '--', remote, `${commit}:${HEADS}${run.branch}`]);

  // The critic's notes stay out: they may repeat what the owner typed.
  const checks = run.contract.checks.map((check) => `- ${codeSpan(check)}`);
  const body = [escapeMarkdown(run.contract.goal), '', `These checks passed on ${commit}:`, '', ...checks];
  const flags = [`--base=${run.base.branch}`, `--head=${run.branch}`, `--title=${oneLine(run.contract.goal)}`];
  const ran = await gh(['pr', 'create', ...flags, '--body-file=-'], body.join('\n'));
  const address = ADDRESS.exec(ran.output)?.[0] ?? (ran.code === 0 && oneLine(ran.stdout));
  if (address) return address;
  throw new PantryError('refused', `${run.branch} is pushed, but gh opened no pull request: ${causeOf(ran)}`);
}
