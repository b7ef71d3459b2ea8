import { entriesOf, git, type Repo } from './run';

export interface StatusEntry {
  /** Relative to the checkout, with forward slashes. A folder ends in one. */
  path: string;
  state: 'changed' | 'untracked' | 'ignored';
  /** Git's two letters: the index, then the working tree. */
  code: string;
}

const STATES: Record<string, StatusEntry['state']> = { '??': 'untracked', '!!': 'ignored' };

/**
 * Everything that differs from HEAD, whatever the owner's config hides. Untracked files come one by one, and a rename
 * as its two paths. With `ignored`, a folder that an ignore rule names is a single entry.
 */
export async function readStatus(repo: Repo, { ignored = false } = {}): Promise<StatusEntry[]> {
  const output = await git(repo, [
    ...['-c', 'core.fsmonitor=', 'status', '--porcelain=v1', '-z'],
    ...['--untracked-files=all', '--ignore-submodules=none', '--no-renames'],
    `--ignored=${ignored ? 'matching' : 'no'}`,
  ]);
  return entriesOf(output, '\0').map((entry) => {
    const code = entry.slice(0, 2);
    return { path: entry.slice(3), state: STATES[code] ?? 'changed', code };
  });
}
