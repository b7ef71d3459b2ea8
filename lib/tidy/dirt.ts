import path from 'node:path';
import { readText } from '@/lib/base/files/text';
import { tryGit } from '@/lib/base/git/run';
import { readStatus, type StatusEntry } from '@/lib/base/git/status';
import type { Worktree } from '@/lib/base/git/worktrees';
import { shellWord } from '@/lib/base/shell/quote';
import { listed } from '@/lib/base/wording/counts';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import { hasOnlyOwnEdits } from '@/lib/core/projects/own-edits';
import { isRecordFile } from '@/lib/core/record/file-names';
import { originOf } from '@/lib/core/skills/generated';
import { refreshedFiles } from './lessons';
import { inCheckout, type Site } from './site';

const MOST_NAMED = 20;

function adviceFor(site: Site, checkout: string, work: StatusEntry[], hasOwnFiles: boolean): string {
  const nested = work.find((entry) => entry.path.endsWith('/'));
  if (nested) return `Git cannot stash the repository ${nested.path}: move it, or add it to .gitignore.`;
  // The record should stay where it is, but git cannot stash a staged deletion by its name.
  const byName = hasOwnFiles && work.length <= MOST_NAMED && !work.some(({ code }) => code.startsWith('D'));
  const words = [
    ...['git', ...(checkout === site.checkout && !byName ? [] : ['-C', checkout]), 'stash', 'push'],
    ...(work.some(({ state }) => state === 'untracked') ? ['--include-untracked'] : []),
    ...(byName ? ['--', ...work.map((entry) => entry.path)] : []),
  ];
  return `Commit them, or set them aside with \`${words.map(shellWord).join(' ')}\`.`;
}

/** The owner's uncommitted work in a checkout and what to do about it, or `null`. The product's own changes are none. */
export async function describeDirt(site: Site, checkout: string, worktrees: Worktree[]): Promise<string | null> {
  const repo = inCheckout(site, checkout);
  const { record } = loadProjectSettings(site.pantry.config, checkout);
  const refreshed = refreshedFiles(site);
  const isOwn = (name: string) => {
    const file = path.resolve(checkout, name);
    if (isRecordFile(name, record) || worktrees.some((worktree) => worktree.path === file)) return true;
    // Otherwise what one run regenerated would stop the next.
    if (refreshed.includes(file)) return true;
    if (path.basename(name) === 'SKILL.md' && originOf(readText(file) ?? '') === 'generated') return true;
    return hasOnlyOwnEdits(
      site.pantry,
      file,
      async () => (await tryGit(repo, ['cat-file', 'blob', `HEAD:${name}`])).stdout,
    );
  };
  const status = await readStatus(repo);
  const work: StatusEntry[] = [];
  for (const entry of status) if (!(await isOwn(entry.path))) work.push(entry);
  if (work.length === 0) return null;
  const advice = adviceFor(site, checkout, work, work.length < status.length);
  return `${checkout} is dirty: it has uncommitted changes (${listed(work.map((entry) => entry.path))}). ${advice}`;
}
