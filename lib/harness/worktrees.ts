import { literal } from '@/lib/base/regex';
import type { SessionFacts } from './store';

/** For a harness that keeps its worktrees in the main checkout, as `<folder>/worktrees/<name>`. */
export function worktreesIn(folder: string): (cwd: string | undefined) => SessionFacts['worktree'] {
  const pattern = new RegExp(String.raw`^(.+?)[\\/]${literal(folder)}[\\/]worktrees[\\/][^\\/]+`);
  return (cwd) => {
    const [checkout, project] = pattern.exec(cwd ?? '') ?? [];
    return checkout && project ? { checkout, project } : undefined;
  };
}
