// Reads git's own files instead of running git: hooks and a harvest of thousands of sessions cannot afford a process.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder, readText, statIfExists } from '@/lib/base/files/text';

export interface Location {
  /** The main checkout, or the folder itself outside git. */
  project: string;
  /** The checkout that holds the folder: `project`, or one of its worktrees. */
  checkout: string;
  /** The git folder that all checkouts share; `null` outside git. */
  gitDir: string | null;
}

/** With links resolved, if it exists. */
export function realPath(file: string): string {
  return statIfExists(file) ? fs.realpathSync.native(file) : file;
}

/** The path with every link resolved, as far as it exists. */
export function realTarget(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const folder = path.dirname(file); // Not there yet, or not readable: its folder may be.
    return folder === file ? file : path.join(realTarget(folder), path.basename(file));
  }
}

function locateCheckout(checkout: string): Location | null {
  const dotGit = path.join(checkout, '.git');
  const stats = statIfExists(dotGit);
  if (!stats) return null;
  if (stats.isDirectory()) return { project: checkout, checkout, gitDir: dotGit };

  const link = readText(dotGit)?.match(/^gitdir: (.+)$/m)?.[1];
  if (!link) return null;
  const ownDir = path.resolve(checkout, link);
  const common = readText(path.join(ownDir, 'commondir'))?.trim();
  // A submodule has no common folder, and is a project of its own.
  if (!common) return { project: checkout, checkout, gitDir: ownDir };
  const gitDir = realPath(path.resolve(ownDir, common));
  const isHidden = path.basename(gitDir).startsWith('.');
  return { project: isHidden ? path.dirname(gitDir) : gitDir, checkout, gitDir };
}

/** The project that a folder belongs to. The folder need not exist any more. */
export function locateProject(folder: string): Location {
  const start = realPath(path.resolve(folder));
  for (let candidate = start; ; candidate = path.dirname(candidate)) {
    const location = locateCheckout(candidate);
    if (location) return location;
    if (candidate === path.dirname(candidate)) return { project: start, checkout: start, gitDir: null };
  }
}

/** The linked worktrees that git has on its books, whether or not their folders still exist. */
export function worktreesOf({ gitDir }: Location): string[] {
  if (!gitDir) return [];
  const folder = path.join(gitDir, 'worktrees');
  return listFolder(folder).flatMap((name) => {
    const link = readText(path.join(folder, name, 'gitdir'))?.trim();
    return link ? [path.dirname(path.resolve(folder, name, link))] : [];
  });
}
