import fs from 'node:fs';
import path from 'node:path';
import { messageOf, type Problem } from '@/lib/base/errors';
import { isMissing, stampOf } from '@/lib/base/files/text';
import type { Source } from './store';

export interface FoundFile extends Source {
  /** When the file was made or, if that is earlier or unknown, last changed. A copy is younger than its original. */
  bornAt: number;
}

export interface Search {
  /** How many levels of folders to enter below the first. */
  depth: number;
  /** Whether a file of this name is a transcript. */
  matches(name: string): boolean;
  /** Whether a folder of this name may hold some. All may, by default. */
  enters?(name: string): boolean;
}

/** A store on a disk that is not mounted must not pass for an empty one. */
function rejectBrokenLink(folder: string): void {
  if (fs.existsSync(folder) || folder === path.dirname(folder)) return;
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new Error(`${folder} links to ${fs.readlinkSync(folder)}, which cannot be reached`);
  rejectBrokenLink(path.dirname(folder));
}

/** The matching files under a folder, in order of path. Symlinks are followed, and each folder is entered once. */
export function findFiles(top: string, search: Search): { sources: FoundFile[]; problems: Problem[] } {
  const sources: FoundFile[] = [];
  const problems: Problem[] = [];
  const entered = new Set<string>();

  function attempt(target: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      // A harness may delete a file at any moment.
      if (!isMissing(error)) problems.push({ path: target, reason: messageOf(error) });
    }
  }

  function visit(target: string, name: string, depth: number): void {
    const stats = fs.statSync(target);
    if (stats.isDirectory()) {
      if (depth > 0 && (search.enters?.(name) ?? true)) enter(target, depth - 1);
    } else if (search.matches(name)) {
      // Opening a pipe would wait for ever.
      if (!stats.isFile()) throw new Error('not a regular file');
      const bornAt = Math.min(stats.birthtimeMs || stats.mtimeMs, stats.mtimeMs);
      sources.push({ path: target, stamp: stampOf(stats), bytes: stats.size, changedAt: stats.mtimeMs, bornAt });
    }
  }

  function enter(folder: string, depth: number): void {
    const real = fs.realpathSync.native(folder);
    if (entered.has(real)) return;
    entered.add(real);
    const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      if (entry.isFile() && !search.matches(entry.name)) continue;
      const target = folder + path.sep + entry.name;
      attempt(target, () => visit(target, entry.name, depth));
    }
  }

  attempt(top, () => {
    rejectBrokenLink(path.resolve(top));
    enter(path.resolve(top), search.depth);
  });
  return { sources, problems };
}
