import { unique } from '@/lib/base/collections';
import { commitOf } from '@/lib/base/git/refs';
import { entriesOf, git } from '@/lib/base/git/run';
import { iso } from '@/lib/base/time';
import { factsOf } from '../contract/facts';
import type { OpenTask } from '../state/open';
import { fileStateId, repoAt, type Tree, workFilter } from '../state/tree';

export interface Changes {
  /** The commit that the task began on. `null` outside git, and before the first commit. */
  base: string | null;
  /** What differs from it, committed or not. `null` if that cannot be told. */
  files: string[] | null;
  /** The same, less the files that were lying there uncommitted before the task began. */
  own: string[] | null;
}

async function baseCommit({ pantry, location, task }: OpenTask, head: string): Promise<string | null> {
  const repo = repoAt(pantry, location);
  const [start] = factsOf(task.facts, 'start');
  if (start?.commit === null) return null;
  const recorded = start?.commit && (await commitOf(repo, start.commit));
  if (recorded) return recorded;
  // The plan was filled in by hand, or this clone lacks its commit.
  const before = await git(repo, ['rev-list', '--max-count=1', `--before=${iso(task.startedAt)}`, head]);
  return before.trim() || head;
}

/** What has changed in the checkout since the task began. */
export async function changesOf(open: OpenTask, tree: Tree): Promise<Changes> {
  const { pantry, location, task } = open;
  const dirty = factsOf(task.facts, 'start')[0]?.dirty;
  const wasDirty = new Set(dirty);
  const isOwn = (file: string) => !wasDirty.has(fileStateId(tree, file));
  if (!location.gitDir) {
    const own = dirty ? tree.uncommitted.filter(isOwn).sort() : null;
    return { base: null, files: own, own };
  }

  const base = tree.commit && (await baseCommit(open, tree.commit));
  const args = ['diff-tree', '-r', '--name-only', '--no-renames', '-z', `${base}`, `${tree.commit}`];
  const committed = base ? entriesOf(await git(repoAt(pantry, location), args), '\0') : [...tree.files.keys()];
  const files = unique([...committed.filter(workFilter(pantry, location)), ...tree.uncommitted]).sort();
  return { base, files, own: files.filter(isOwn) };
}
