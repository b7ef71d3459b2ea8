import { statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { isRecordFile } from '@/lib/core/record/file-names';

const TIME_LIMIT_MS = 5000;

/** Whether `checkout` holds changes or commits that the parent's checkout lacks. `null` if that cannot be told. */
export function hasUnmergedWork(pantry: Pantry, checkout: string, parentCheckout: string): boolean | null {
  if (checkout === parentCheckout) return false;
  // With the worktree gone, its branch may still hold the work.
  if (!statIfExists(checkout)) return null;
  const ask = (cwd: string, ...args: string[]) => gitSync({ cwd, env: pantry.env }, args, TIME_LIMIT_MS);
  const status = ask(checkout, 'status', '--porcelain', '-z', '--untracked-files=all', '--no-renames');
  const parentHead = ask(parentCheckout, 'rev-parse', 'HEAD')?.trim();
  if (status === null || !parentHead) return null;
  const { record } = loadProjectSettings(pantry.config, checkout);
  if (status.split('\0').some((entry) => entry !== '' && !isRecordFile(entry.slice(3), record))) return true;
  // `git cherry` marks with "+" each commit that the parent has neither itself nor as a copy.
  const commits = ask(checkout, 'cherry', parentHead, 'HEAD');
  return commits === null ? null : /^\+/m.test(commits);
}
