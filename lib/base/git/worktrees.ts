import fs from 'node:fs';
import path from 'node:path';
import { listFolder, readText, statIfExists } from '../files/text';
import { HEADS } from './refs';
import { git, type Repo, tryGit } from './run';

export interface Worktree {
  path: string;
  /** `null` for a bare repository, which has no files. */
  commit: string | null;
  /** `null` when HEAD is detached. */
  branch: string | null;
  /** The reason given, which may be empty; `null` if it is not locked. */
  locked: string | null;
}

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  sequencer: 'cherry-pick',
  BISECT_LOG: 'bisect',
} as const;

export type Operation = (typeof OPERATIONS)[keyof typeof OPERATIONS];

/** Every checkout, the main one first. */
export async function listWorktrees(repo: Repo): Promise<Worktree[]> {
  const list = ['worktree', 'list', '--porcelain'];
  const exact = await tryGit(repo, [...list, '-z']);
  // Git learned -z here in 2.36.
  const output = exact.code === 0 ? exact.stdout : (await git(repo, list)).replaceAll('\n', '\0');
  return output.split('\0\0').flatMap((block) => {
    const lines = block.split('\0');
    const field = (name: string) =>
      lines.find((line) => line.split(' ', 1)[0] === name)?.slice(name.length + 1) ?? null;
    const folder = field('worktree');
    if (folder === null) return [];
    const branch = field('branch')?.slice(HEADS.length) ?? null;
    return { path: path.normalize(folder), commit: field('HEAD'), branch, locked: field('locked') };
  });
}

async function gitDirOf(checkout: Repo): Promise<string> {
  return (await git(checkout, ['rev-parse', '--absolute-git-dir'])).trimEnd();
}

/** When a linked worktree was made or moved. Git then writes both ends of its link; a repair writes only one. */
export async function madeAt(worktree: Repo): Promise<number> {
  const ends = [path.join(worktree.cwd, '.git'), path.join(await gitDirOf(worktree), 'gitdir')];
  return Math.min(...ends.map((file) => fs.statSync(file).mtimeMs));
}

/** What git is in the middle of in this checkout, if anything. */
export async function operationIn(checkout: Repo): Promise<Operation | null> {
  const folder = await gitDirOf(checkout);
  return Object.entries(OPERATIONS).find(([marker]) => statIfExists(path.join(folder, marker)))?.[1] ?? null;
}

/** The branches that a rebase or bisect in any checkout will return to. No checkout shows them as its own meanwhile. */
export function branchesInOperation(gitDir: string): string[] {
  const linked = path.join(gitDir, 'worktrees');
  const notes = ['rebase-merge/head-name', 'rebase-merge/update-refs', 'rebase-apply/head-name', 'BISECT_START'];
  return [gitDir, ...listFolder(linked).map((name) => path.join(linked, name))]
    .flatMap((folder) => notes.flatMap((note) => readText(path.join(folder, note))?.split('\n') ?? []))
    .map((line) => line.replace(HEADS, ''));
}
