import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import { commitOf, HEADS } from '@/lib/base/git/refs';
import { askGit, complaintOf, entriesOf, type Repo, tryGit } from '@/lib/base/git/run';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { findProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Run } from '../state/run';
import { checkSources } from './check-sources';
import { type MergeFacts, refusalsOf } from './policy';
import { changedFiles, repoOf, tipOf } from './worktree';

const USAGE_ERROR = 129;

/** Merges in git's own store, and touches no checkout. */
export async function trialMerge(repo: Repo, into: string, commit: string) {
  const result = await tryGit(repo, ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', into, commit]);
  const [tree, ...conflicts] = entriesOf(result.stdout, '\0');
  if (tree && result.code === 0) return { tree, conflicts: [] };
  if (tree && result.code === 1) return { tree, conflicts: conflicts.length > 0 ? conflicts : ['a renamed folder'] };
  const isOld = result.code === USAGE_ERROR || result.stderr.includes('--write-tree');
  throw new PantryError(
    'refused',
    isOld ? 'Runs need git 2.38 or later.' : `git cannot merge it: ${complaintOf(result)}`,
  );
}

async function settingsOf(pantry: Pantry, run: Run): Promise<string[]> {
  const hooks = await askGit(repoOf(pantry, run), ['config', '--type=path', 'core.hooksPath']);
  const folders = [pantry.home, ...(hooks ? [hooks] : [])];
  return [
    ...pantry.harnesses.map(({ id }) => `${id}.{json,jsonc}`),
    ...folders.map((folder) => path.relative(run.project, path.resolve(run.project, folder)).replaceAll('\\', '/')),
  ];
}

/** What landing the run would do now, and every reason against it. */
export async function assessMerge(pantry: Pantry, run: Run, { isUnattended = false } = {}) {
  const repo = repoOf(pantry, run);
  const [commit, into] = await Promise.all([tipOf(pantry, run), commitOf(repo, HEADS + run.base.branch)]);
  if (!commit || !into)
    throw new PantryError('not-found', `The branch ${commit ? run.base.branch : run.branch} is gone.`);
  const { tree, conflicts } = await trialMerge(repo, into, commit);
  const { results, verdict } = run.attempts.at(-1) ?? {};
  const facts: MergeFacts = {
    conflicts,
    commit,
    reviewed: verdict?.commit ?? null,
    checks: run.contract.checks.map((command, place) => ({ command, result: results?.[place] ?? null })),
    blockers: verdict?.blockers ?? [],
    isRejected: run.proposal !== null && findProposal(logDueOutcomes(pantry), run.proposal)?.status === 'rejected',
    files: await changedFiles(pantry, run, commit),
    checkScripts: (await checkSources(pantry, run, run.contract.checks, commit)).files,
    settings: await settingsOf(pantry, run),
    unattendedAfterMs: isUnattended ? pantry.now() - (verdict ? Date.parse(verdict.at) : pantry.now()) : null,
  };
  return { commit, into, tree, refusals: refusalsOf(facts, pantry.config.runs.policy) };
}
