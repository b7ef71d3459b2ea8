import { stableId } from '@/lib/base/files/ids';

export const ITEM_TYPES = ['worktree', 'branch', 'remote-branch', 'cache'] as const;
export type ItemType = (typeof ITEM_TYPES)[number];

/** Something that can go. */
export interface Item {
  /** Covers the commit, so an approval never carries over to a branch that has moved since. */
  id: string;
  type: ItemType;
  /** A worktree's path, a branch, `<remote>/<branch>`, or a cache's path inside the project. */
  name: string;
  /** `null` for a cache. */
  commit: string | null;
  /** What deleting it frees. A branch frees nothing. */
  bytes: number;
  /** Why it is safe, or why it starts unticked. */
  reason: string;
  ticked: boolean;
  /** For a remote branch. */
  remote?: string;
  /** For a branch: the id of the worktree that has to go first. */
  needs?: string;
  /** For a worktree: its folder is gone, and only git's entry for it would go. */
  isLost?: true;
}

export interface Kept {
  type: ItemType;
  name: string;
  reason: string;
}

export interface Findings {
  items: Item[];
  kept: Kept[];
}

/** `risks` are what the owner accepts by ticking it. The id covers them, so an approval lapses when they change. */
export function newItem(project: string, item: Omit<Item, 'id'>, risks: readonly string[] = []): Item {
  return { id: stableId(project, item.type, item.name, item.commit ?? '', ...risks).slice(0, 10), ...item };
}

/** Leaves it to the owner if there is a `doubt`. */
export function untick(item: Item, doubt: string | null): Item {
  return doubt === null ? item : { ...item, ticked: false, reason: `${item.reason} ${doubt}` };
}

export function totalBytes(items: readonly { bytes: number }[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** The name that a local or remote branch has in its own repository. */
export function branchOf({ name, remote }: Pick<Item, 'name' | 'remote'>): string {
  return remote === undefined ? name : name.slice(remote.length + 1);
}
