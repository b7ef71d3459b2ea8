import { askGit, entriesOf, git, type Repo } from './run';

export const HEADS = 'refs/heads/';

export interface Branch {
  name: string;
  commit: string;
  /** A second name for another branch. */
  isAlias: boolean;
}

/** The commit that a ref or id names, or `null` if this repository has none such. */
export function commitOf(repo: Repo, revision: string): Promise<string | null> {
  return askGit(repo, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
}

/** Those of the ids that are commits in this repository. */
export async function knownCommits(repo: Repo, ids: readonly string[]): Promise<Set<string>> {
  const input = ids.map((id) => `${id}\n`).join('');
  const output = await git(repo, ['cat-file', '--batch-check=%(objecttype) %(objectname)'], { input });
  return new Set(entriesOf(output).flatMap((line) => line.match(/^commit (\w+)$/)?.[1] ?? []));
}

export async function listBranches(repo: Repo): Promise<Branch[]> {
  const output = await git(repo, ['for-each-ref', '--format=%(refname)%00%(objectname)%00%(symref)', HEADS]);
  return entriesOf(output).map((line) => {
    const [ref = '', commit = '', target] = line.split('\0');
    return { name: ref.slice(HEADS.length), commit, isAlias: target !== '' };
  });
}

/** `null` when HEAD is detached. */
export async function currentBranch(repo: Repo): Promise<string | null> {
  return (await askGit(repo, ['symbolic-ref', '--quiet', 'HEAD']))?.slice(HEADS.length) ?? null;
}
