// Finds squash and rebase merges. Cheap comparisons of paths narrow the search, and only content proves a match.
import { editOf, type FileChange, includesPatch, readChanges, readPatches, type Span, span } from './diffs';
import { type Commit, descendantsOf, readGraph } from './graph';
import { findReverted, type Sequel } from './reverts';
import { askGit, type Repo } from './run';

/** A line of work that the base's history does not hold. */
export interface Fork {
  tip: Commit;
  /** Its own commits, `tip` among them. */
  commits: Commit[];
  /** The newest commit that it shares with the base. */
  from: string;
}

export interface Copy {
  fork: Fork;
  how: 'squash' | 'rebase';
  /** The base's commit at which all of the fork's work had arrived. */
  copy: Commit;
  /** The base has since taken some of that work out again. */
  isReverted?: boolean;
}

/** One way in which a fork may have been copied: whole (a squash), or commit by commit (a rebase). */
interface Theory {
  how: Copy['how'];
  /** Each part that needs a twin, with the base's commits that change the same files. */
  parts: { model: Span; suspects: Commit[] }[];
}

interface Search {
  fork: Fork;
  /** The base's commits since the fork, oldest first. An older one with the same edit may since have been reverted. */
  later: Commit[];
  theories: Theory[];
}

type ChangesOf = (each: Span) => FileChange[];

const HISTORY_LIMIT = 20_000;

const isPlain = ({ parents }: Commit) => parents.length === 1;
const own = ({ id, parents }: Commit) => span(parents[0] ?? id, id);
const whole = ({ from, tip }: Fork) => span(from, tip.id);
const stepsOf = ({ commits }: Fork) => commits.filter(isPlain).map(own);
const pathsOf = (changes: FileChange[]) => changes.map(({ path }) => path);

function samePaths(some: FileChange[], others: FileChange[]): boolean {
  return some.length > 0 && some.length === others.length && some.every(({ path }, i) => path === others[i]?.path);
}

function searchFor(fork: Fork, later: Commit[], changesOf: ChangesOf): Search {
  const theory = (how: Copy['how'], models: Span[]): Theory[] => {
    const parts: Theory['parts'] = [];
    for (const model of models) {
      const suspects = later.filter((commit) => samePaths(changesOf(model), changesOf(own(commit))));
      if (suspects.length === 0) return [];
      parts.push({ model, suspects });
    }
    return [{ how, parts }];
  };
  const steps = stepsOf(fork);
  return {
    fork,
    later,
    theories: [...theory('squash', [whole(fork)]), ...(steps.length > 1 ? theory('rebase', steps) : [])],
  };
}

/** Commits with the same edits, by the last of which every change of the fork had been made in the same place. */
async function byEdit(repo: Repo, searches: Search[], changesOf: ChangesOf): Promise<Map<Fork, Copy>> {
  const spans = searches.flatMap(({ fork, theories }) =>
    theories.flatMap(({ parts }) => parts.flatMap(({ model, suspects }) => [whole(fork), model, ...suspects.map(own)])),
  );
  const patches = await readPatches(repo, [...new Set(spans)]);
  const edits = new Map([...patches].map(([each, patch]) => [each, editOf(patch)]));

  const holdsAll = async (fork: Fork, commit: Commit) => {
    const wanted = changesOf(whole(fork));
    if (JSON.stringify(wanted) === JSON.stringify(changesOf(own(commit)))) return true;
    const since = span(fork.from, commit.id);
    const made = (await readPatches(repo, [since], pathsOf(wanted))).get(since);
    const patch = patches.get(whole(fork));
    return made !== undefined && patch !== undefined && includesPatch(made, patch);
  };

  const copies = new Map<Fork, Copy>();
  for (const { fork, later, theories } of searches) {
    for (const { how, parts } of theories) {
      const twins = parts.map(({ model, suspects }) =>
        suspects.findLast((commit) => edits.get(own(commit)) === edits.get(model)),
      );
      const copy = twins.includes(undefined) ? undefined : later.findLast((commit) => twins.includes(commit));
      if (copy && !copies.has(fork) && (await holdsAll(fork, copy))) copies.set(fork, { fork, how, copy });
    }
  }
  return copies;
}

/** For work that arrived in other portions: a commit at which every file that the fork ever touched is identical. */
async function byFiles(repo: Repo, { fork, later }: Search, changesOf: ChangesOf): Promise<Copy | undefined> {
  const awaited = new Map(changesOf(whole(fork)).map(({ path, result }) => [path, result]));
  const copy = later.find((commit) => {
    for (const { path, result } of changesOf(own(commit))) if (awaited.get(path) === result) awaited.delete(path);
    return awaited.size === 0;
  });
  if (!copy) return undefined;
  const touched = new Set(pathsOf([whole(fork), ...stepsOf(fork)].flatMap(changesOf)));
  const differing = [...(await readChanges(repo, [span(fork.tip.id, copy.id)])).values()].flat();
  return differing.some(({ path }) => touched.has(path)) ? undefined : { fork, how: 'squash', copy };
}

/** What came after a copy, for the fork as a whole and for each of its commits: a revert may undo either. */
function sequelsOf(copy: Copy, { fork, later }: Search, changesOf: ChangesOf): (Sequel & { copy: Copy })[] {
  const since = later.slice(later.indexOf(copy.copy) + 1).map(own);
  return [whole(fork), ...stepsOf(fork)].map((change) => ({
    copy,
    change,
    later: since.filter((each) => samePaths(changesOf(change), changesOf(each))),
  }));
}

/** The forks whose whole content reached `base` in other commits. One that changes nothing is never among them. */
export async function findCopies(repo: Repo, base: string, forks: readonly Fork[]): Promise<Copy[]> {
  if (forks.length === 0) return [];
  const oldest = await askGit(repo, ['merge-base', '--octopus', ...new Set(forks.map(({ from }) => from))]);
  const history = await readGraph(repo, oldest ? [base, `^${oldest}`] : [base], HISTORY_LIMIT);
  const commits = [...history.values(), ...forks.flatMap((fork) => fork.commits)].filter(isPlain);
  const changes = await readChanges(repo, [...new Set([...commits.map(own), ...forks.map(whole)])]);
  const changesOf: ChangesOf = (each) => changes.get(each) ?? [];

  const searches = forks
    .filter((fork) => changesOf(whole(fork)).length > 0)
    .map((fork) => searchFor(fork, descendantsOf(history, fork.from).filter(isPlain), changesOf));
  const matched = await byEdit(repo, searches, changesOf);
  const found: { copy: Copy; search: Search }[] = [];
  for (const search of searches) {
    const copy = matched.get(search.fork) ?? (await byFiles(repo, search, changesOf));
    if (copy) found.push({ copy, search });
  }
  const sequels = found.flatMap(({ copy, search }) => sequelsOf(copy, search, changesOf));
  const reverted = new Set((await findReverted(repo, sequels)).map(({ copy }) => copy));
  return found.map(({ copy }) => ({ ...copy, isReverted: reverted.has(copy) }));
}
