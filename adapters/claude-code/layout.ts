import { worktreesIn } from '@/lib/harness/worktrees';

export const PROJECTS_FOLDER = 'projects';
export const HISTORY_FILE = 'history.jsonl';

export const worktreeOf = worktreesIn('.claude');
