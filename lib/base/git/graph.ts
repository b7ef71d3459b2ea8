import { entriesOf, git, type Repo } from './run';

export interface Commit {
  id: string;
  tree: string;
  /** The committer's time, in epoch seconds. */
  time: number;
  parents: string[];
}

/** Commits by id, children before their parents. */
export type Graph = Map<string, Commit>;

/** The commits that `revisions` select (`^id` leaves out a commit's history), in one call however many there are. */
export async function readGraph(repo: Repo, revisions: readonly string[], limit = -1): Promise<Graph> {
  const args = ['rev-list', '--topo-order', `--max-count=${limit}`, '--format=%H %T %ct %P', '--stdin'];
  const output = await git(repo, args, { input: `${revisions.join('\n')}\n` });
  const graph: Graph = new Map();
  for (const line of entriesOf(output)) {
    const [id = '', tree = '', time, ...parents] = line.trim().split(' ');
    if (id !== 'commit') graph.set(id, { id, tree, time: Number(time), parents });
  }
  return graph;
}

/** The part of the graph that `tip` reaches, `tip` first, and the parents at which that part leaves the graph. */
export function walk(graph: Graph, tip: string): { commits: Commit[]; exits: string[] } {
  const commits: Commit[] = [];
  const exits: string[] = [];
  const reached = new Set([tip]);
  for (const id of reached) {
    const commit = graph.get(id);
    if (commit) commits.push(commit);
    else exits.push(id);
    for (const parent of commit?.parents ?? []) reached.add(parent);
  }
  return { commits, exits };
}

/** The commits of the graph that have `ancestor` in their history, oldest first. */
export function descendantsOf(graph: Graph, ancestor: string): Commit[] {
  const line = new Set([ancestor]);
  const descendants: Commit[] = [];
  for (const commit of [...graph.values()].reverse()) {
    if (!commit.parents.some((parent) => line.has(parent))) continue;
    line.add(commit.id);
    descendants.push(commit);
  }
  return descendants;
}
