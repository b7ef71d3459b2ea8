// The share of a landed change's lines that the default branch still has. It compares contents, so a squash counts.
import { defaultBranch } from '@/lib/base/git/default-branch';
import { HEADS } from '@/lib/base/git/refs';
import { git, type Repo } from '@/lib/base/git/run';
import { iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { repoOf } from '../merge/worktree';
import type { Run } from '../state/run';

const HUNK = /^@@ -(?<oldStart>\d+)(?:,(?<oldCount>\d+))? \+(?<newStart>\d+)(?:,(?<newCount>\d+))? @@/gm;
const DIFF = ['diff-tree', '-r', '-M', '-U0', '--no-prefix', '--no-textconv', '--no-ext-diff'];

/** The lines that differ between two commits, each as its file and number on one side. */
async function changedLines(repo: Repo, side: 'old' | 'new', ...range: string[]): Promise<string[]> {
  const patches = (await git(repo, [...DIFF, ...range])).split(/^diff --git /m);
  return patches.flatMap((patch) => {
    const file = (side === 'old' ? /^--- (.*)/m : /^\+\+\+ (.*)/m).exec(patch)?.[1];
    return [...patch.matchAll(HUNK)].flatMap(({ groups = {} }) => {
      const [start, length] = [Number(groups[`${side}Start`]), Number(groups[`${side}Count`] ?? 1)];
      return Array.from({ length }, (_, offset) => `${file}:${start + offset}`);
    });
  });
}

/** As the default branch was at `time`. Throws if git cannot tell. */
export async function survivalAt(pantry: Pantry, run: Run, time: number): Promise<{ added: number; kept: number }> {
  const repo = repoOf(pantry, run);
  const change = run.attempts.at(-1)?.commit ?? run.base.commit;
  const branch = HEADS + ((await defaultBranch(repo)) ?? run.base.branch);
  const then = (await git(repo, ['rev-list', '-1', '--first-parent', `--before=${iso(time)}`, branch])).trim();
  if (!then) throw new Error('The default branch has no commit that old.');
  const added = await changedLines(repo, 'new', run.base.commit, change);
  const gone = new Set(await changedLines(repo, 'old', '--diff-filter=a', change, then));
  const kept = added.filter((line) => !gone.has(line)).length;
  if (run.landing?.pullRequest && added.length > 0 && kept === 0)
    throw new Error('Its pull request may not have been merged and pulled.');
  return { added: added.length, kept };
}
