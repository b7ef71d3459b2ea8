// Fingerprints a checkout by content, so that staging or committing the same files changes nothing.
// Git is only read: a sandbox may keep `.git` read-only.

import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { stableId } from '@/lib/base/files/ids';
import { statIfExists } from '@/lib/base/files/text';
import { commitOf, currentBranch } from '@/lib/base/git/refs';
import { askGit, entriesOf, git, type Repo, tryGit } from '@/lib/base/git/run';
import { readStatus } from '@/lib/base/git/status';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { isRecordFile } from '@/lib/core/record/file-names';
import { hashFolder } from './hash-folder';

export interface Tree {
  fingerprint: string;
  branch: string | null;
  commit: string | null;
  /** Each file's mode and content id, by its path with forward slashes. */
  files: Map<string, string>;
  /** The paths that differ from the commit, deleted ones too. Outside git, every file. */
  uncommitted: string[];
  /** The paths in git's index. */
  tracked: ReadonlySet<string>;
}

/** A passing receipt confirms lessons, so writing one down must not make that receipt stale. */
const BOOKKEEPING = /^(\.ai\/(knowledge\/|index\.md$|triggers\.yaml$|\.gitattributes$)|\.pantry-signals\.local\.json$)/;

export function repoAt({ env }: Pantry, { checkout }: Pick<Location, 'checkout'>): Repo {
  return { cwd: checkout, env };
}

/** The test for whether a path in the checkout is someone's work, and not one of the product's own files. */
export function workFilter(pantry: Pantry, { checkout }: Pick<Location, 'checkout'>): (file: string) => boolean {
  const { record } = loadProjectSettings(pantry.config, checkout);
  const dataFolder = `${path.relative(checkout, pantry.home).replaceAll('\\', '/')}/`;
  return (file) => !isRecordFile(file, record) && !BOOKKEEPING.test(file) && !file.startsWith(dataFolder);
}

function fingerprintOf(files: Map<string, string>): string {
  const entries = [...files].map(([file, id]) => `${file}\0${id}\0`);
  return hash('sha256', entries.sort().join('')).slice(0, 16);
}

/** The ids that these files would get if they were committed. Nothing is stored. */
async function blobIds(repo: Repo, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const quoted = (file: string) => file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  const input = files.map((file) => `"${quoted(file)}"\n`).join('');
  const filtered = await tryGit(repo, ['hash-object', '--stdin-paths'], { input });
  // A filter such as LFS writes into `.git`, and fails where it may not.
  if (filtered.code === 0) return entriesOf(filtered.stdout);
  return entriesOf(await git(repo, ['hash-object', '--no-filters', '--stdin-paths'], { input }));
}

async function nestedId(pantry: Pantry, checkout: string): Promise<string> {
  const { commit, uncommitted, fingerprint } = await readGitTree(pantry, checkout);
  return `160000 ${uncommitted.length === 0 ? commit : fingerprint}`;
}

/** Brings the index's entries for `paths` up to date with the disk. */
async function readFromDisk(pantry: Pantry, repo: Repo, paths: Set<string>, files: Map<string, string>): Promise<void> {
  if (paths.size === 0) return;
  const hasModes = (await askGit(repo, ['config', '--bool', 'core.fileMode'])) !== 'false';
  const modes = new Map<string, string>();
  for (const file of paths) {
    const absolute = path.join(repo.cwd, file);
    const stats = statIfExists(path.dirname(absolute))?.isDirectory()
      ? fs.lstatSync(absolute, { throwIfNoEntry: false })
      : undefined;
    if (stats?.isFile()) {
      const ownMode = stats.mode & 0o100 ? '100755' : '100644';
      modes.set(file, hasModes ? ownMode : (files.get(file)?.split(' ')[0] ?? '100644'));
    } else if (stats?.isSymbolicLink()) {
      const id = await git(repo, ['hash-object', '--stdin'], { input: fs.readlinkSync(absolute) });
      files.set(file, `120000 ${id.trim()}`);
    } else if (stats?.isDirectory() && statIfExists(path.join(absolute, '.git'))) {
      files.set(file, await nestedId(pantry, absolute));
    } else {
      files.delete(file);
    }
  }
  const ids = await blobIds(repo, [...modes.keys()]);
  for (const [at, [file, mode]] of [...modes].entries()) files.set(file, `${mode} ${ids[at]}`);
}

/** A worktree kept inside the checkout is another session's work. */
function isLinkedWorktree(folder: string): boolean {
  return statIfExists(path.join(folder, '.git'))?.isFile() ?? false;
}

async function readGitTree(pantry: Pantry, checkout: string): Promise<Tree> {
  const repo = repoAt(pantry, { checkout });
  const isWork = workFilter(pantry, { checkout });
  const [index, status, branch, commit] = await Promise.all([
    git(repo, ['ls-files', '--stage', '-v', '-z']),
    readStatus(repo),
    currentBranch(repo),
    commitOf(repo, 'HEAD'),
  ]);
  const uncommitted = status
    .filter(({ path: file }) => isWork(file) && !(file.endsWith('/') && isLinkedWorktree(path.join(checkout, file))))
    .map(({ path: file }) => file.replace(/\/$/, ''));
  const onDisk = new Set(uncommitted);
  const files = new Map<string, string>();
  for (const entry of entriesOf(index, '\0')) {
    const file = entry.slice(entry.indexOf('\t') + 1);
    const [tag, mode, id] = entry.split(' ', 3);
    if (!isWork(file)) continue;
    files.set(file, `${mode} ${id}`);
    // `git status` hides edits to a file marked assume-unchanged or skip-worktree.
    if (tag !== 'H' && statIfExists(path.join(checkout, file))) onDisk.add(file);
  }
  const tracked = new Set(files.keys());
  await readFromDisk(pantry, repo, onDisk, files);
  return { fingerprint: fingerprintOf(files), branch, commit, files, uncommitted: unique(uncommitted), tracked };
}

export async function readTree(pantry: Pantry, location: Location): Promise<Tree> {
  if (location.gitDir) return readGitTree(pantry, location.checkout);
  const files = hashFolder(location.checkout, workFilter(pantry, location));
  const uncommitted = [...files.keys()];
  return { fingerprint: fingerprintOf(files), branch: null, commit: null, files, uncommitted, tracked: new Set() };
}

/** The part of a tree that a fact records. */
export function placeOf({ branch, commit, fingerprint }: Tree) {
  return { branch, commit, tree: fingerprint };
}

/** Names a file in one state, without giving away its path. */
export function fileStateId({ files }: Tree, file: string): string {
  return stableId(file, files.get(file) ?? 'deleted');
}

export function filesThatDiffer(before: Tree, after: Tree): string[] {
  const paths = new Set([...before.files.keys(), ...after.files.keys()]);
  return [...paths].filter((file) => before.files.get(file) !== after.files.get(file)).sort();
}
