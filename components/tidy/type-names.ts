import type { ItemType } from '@/lib/tidy/item';

export const TYPE_NAMES: Record<ItemType, { one: string; many: string; hasSize: boolean }> = {
  worktree: { one: 'Worktree', many: 'Worktrees', hasSize: true },
  branch: { one: 'Branch', many: 'Branches', hasSize: false },
  'remote-branch': { one: 'Remote branch', many: 'Remote branches', hasSize: false },
  cache: { one: 'Cache', many: 'Caches', hasSize: true },
};
