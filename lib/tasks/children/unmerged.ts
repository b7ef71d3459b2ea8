import { spawnSync } from 'node:child_process';
import { statIfExists } from '@/lib/base/files/text';
import { unattended } from '@/lib/base/git/run';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isRecordFile } from '@/lib/core/record/record';

const TIME_LIMIT_MS = 5000;

/** Synchronous, since a hook asks too. `null` if git fails. */
function gitOutput({ env }: Pantry, cwd: string, args: string[]): string | null {
  const options = { cwd, env: unattended(env), encoding: 'utf8', timeout: TIME_LIMIT_MS } as const;
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=', ...args], options);
  return status === 0 ? stdout : null;
}

/** Whether `checkout` holds changes or commits that the parent's checkout lacks. `null` if that cannot be told. */
export function hasUnmergedWork(pantry: Pantry, checkout: string, parentCheckout: string): boolean | null {
  if (checkout === parentCheckout) return false;
  // With the worktree gone, its branch may still hold the work.
  if (!statIfExists(checkout)) return null;
  const status = gitOutput(pantry, checkout, ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames']);
  const parentHead = gitOutput(pantry, parentCheckout, ['rev-parse', 'HEAD'])?.trim();
  if (status === null || !parentHead) return null;
  const { record } = loadProjectSettings(pantry.config, checkout);
  if (status.split('\0').some((entry) => entry !== '' && !isRecordFile(entry.slice(3), record))) return true;
  // `git cherry` marks with "+" each commit that the parent has neither itself nor as a copy.
  const commits = gitOutput(pantry, checkout, ['cherry', parentHead, 'HEAD']);
  return commits === null ? null : /^\+/m.test(commits);
}
