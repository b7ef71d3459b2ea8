import { currentBranch, listBranches } from './refs';
import { askGit, entriesOf, git, type Repo, tryGit } from './run';

const USUAL_NAMES = ['main', 'master', 'trunk'];

/** The remote that the default branch follows, else `origin`, else the first. */
export async function mainRemote(repo: Repo): Promise<string | null> {
  const remotes = entriesOf(await git(repo, ['remote']));
  if (remotes.length < 2) return remotes[0] ?? null;
  const followed = await Promise.all(USUAL_NAMES.map((name) => askGit(repo, ['config', `branch.${name}.remote`])));
  return [...followed, 'origin', ...remotes].find((name) => name !== null && remotes.includes(name)) ?? null;
}

/** The branch that the checkout was on before it first moved. */
async function firstBranch(repo: Repo): Promise<string | undefined> {
  const { stdout } = await tryGit(repo, ['log', '--walk-reflogs', '--format=%gs', 'HEAD', '--']);
  return [...stdout.matchAll(/^checkout: moving from (\S+) to /gm)].at(-1)?.[1];
}

/** The branch that made the first commit. Its reflog follows it through a rename, which HEAD's does not. */
async function foundingBranch(repo: Repo): Promise<string | undefined> {
  const args = [
    'log',
    '--walk-reflogs',
    '--branches',
    '--fixed-strings',
    '--grep-reflog=commit (initial):',
    '--format=%gD',
    '--',
  ];
  return entriesOf((await tryGit(repo, args)).stdout)
    .at(-1)
    ?.replace(/@\{.*$/, '');
}

/**
 * The default branch's name, whatever it is, found offline: the remote's HEAD as last seen, then a usual name, then
 * the branch that the repository began on. `null` if it has no branch yet.
 */
export async function defaultBranch(repo: Repo): Promise<string | null> {
  const remote = await mainRemote(repo);
  const prefix = `refs/remotes/${remote}/`;
  const remoteHead = remote && (await askGit(repo, ['symbolic-ref', '--quiet', `${prefix}HEAD`]));
  const names = new Set((await listBranches(repo)).filter(({ isAlias }) => !isAlias).map(({ name }) => name));
  const exists = (name: string | null | undefined) => typeof name === 'string' && names.has(name);
  const current = await currentBranch(repo);
  return (
    [remoteHead?.slice(prefix.length), USUAL_NAMES.find((name) => name === current), ...USUAL_NAMES].find(exists) ??
    [await firstBranch(repo), await foundingBranch(repo), current].find(exists) ??
    null
  );
}
