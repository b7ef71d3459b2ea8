import { PantryError } from '../errors';
import { type Branch, commitOf, HEADS } from './refs';
import { complaintOf, entriesOf, type Repo, tryGit } from './run';

/** What a remote holds right now, by its own word. */
export interface Remote {
  name: string;
  defaultBranch: string | null;
  branches: Branch[];
}

const ANSWER_TIME_MS = 20_000;

/** Asks the remote itself: remote-tracking refs may be stale, and are left as they are. Throws if there is no answer. */
export async function readRemote(repo: Repo, name: string): Promise<Remote> {
  const args = ['ls-remote', '--symref', '--', name, 'HEAD', `${HEADS}*`];
  const result = await tryGit(repo, args, { timeoutMs: ANSWER_TIME_MS });
  if (result.code !== 0) throw new PantryError('refused', complaintOf(result));
  const rows = entriesOf(result.stdout).map((line) => {
    const [value = '', ref = ''] = line.split('\t');
    return { ref, value, target: value.match(/^ref: refs\/heads\/(.+)$/)?.[1] };
  });
  const aliases = new Map(rows.flatMap(({ ref, target }) => (target ? [[ref, target]] : [])));
  const branches = rows
    .filter(({ ref, target }) => ref.startsWith(HEADS) && !target)
    .map(({ ref, value }) => ({ name: ref.slice(HEADS.length), commit: value, isAlias: aliases.has(ref) }));
  const defaultBranch = branches.find((branch) => branch.name === aliases.get('HEAD'))?.name ?? null;
  return { name, defaultBranch, branches };
}

/** Downloads a remote branch's commits if they are missing, and moves no ref. */
export async function fetchCommits(repo: Repo, remote: string, { name, commit }: Branch): Promise<void> {
  if (await commitOf(repo, commit)) return;
  const quietly = ['--no-tags', '--no-prune', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules'];
  const result = await tryGit(repo, ['fetch', '--quiet', ...quietly, '--refmap=', '--', remote, HEADS + name]);
  if (result.code !== 0) throw new PantryError('refused', complaintOf(result));
}

/** Moves one remote branch, but only if it is still at `from`. An empty commit stands for "no such branch". */
export async function pushWithLease(
  repo: Repo,
  remote: string,
  branch: string,
  { from, to }: { from: string; to: string },
): Promise<void> {
  const ref = HEADS + branch;
  const options = ['--porcelain', '--no-follow-tags', '--recurse-submodules=no', `--force-with-lease=${ref}:${from}`];
  const result = await tryGit(repo, ['push', ...options, '--', remote, `${to}:${ref}`]);
  if (result.code === 0) return;
  const rejection = result.stdout.match(/^!\t[^\t]*\t(.+)$/m)?.[1];
  if (rejection?.includes('stale info')) throw new PantryError('conflict', `It has changed on ${remote}.`);
  throw new PantryError('refused', `The push to ${remote} failed: ${rejection ?? complaintOf(result)}`);
}
