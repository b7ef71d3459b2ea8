import { editOf, readPatches, reversed, type Span } from './diffs';
import type { Repo } from './run';

/** A change, with the later commits that may have undone it or made it again, oldest first. */
export interface Sequel {
  change: Span;
  later: Span[];
}

/** The sequels in which the change was undone and not made again, in one call. */
export async function findReverted<T extends Sequel>(repo: Repo, sequels: readonly T[]): Promise<T[]> {
  const open = sequels.filter(({ later }) => later.length > 0);
  const spans = open.flatMap(({ change, later }) => [change, reversed(change), ...later]);
  const patches = await readPatches(repo, [...new Set(spans)]);
  const edits = new Map([...patches].map(([each, patch]) => [each, editOf(patch)]));
  return open.filter(({ change, later }) => {
    const [made, undone] = [edits.get(change), edits.get(reversed(change))];
    return later.map((each) => edits.get(each)).findLast((edit) => edit === made || edit === undone) === undone;
  });
}
