import type { SessionFacts } from '@/lib/harness/store';

export const PROJECTS_FOLDER = 'projects';
export const HISTORY_FILE = 'history.jsonl';

const WORKTREE = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;

/** `claude --worktree` keeps its worktrees inside the main checkout. */
export function worktreeOf(cwd: string | undefined): SessionFacts['worktree'] {
  const [checkout, project] = WORKTREE.exec(cwd ?? '') ?? [];
  return checkout && project ? { checkout, project } : undefined;
}
