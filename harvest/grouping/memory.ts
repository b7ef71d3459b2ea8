// What the last grouping found, so that this one does only the work that a change can reach. Each result is filed under
// a digest of its clauses, so it holds however they arrived, and never once one of them has changed or gone.

import { type Answered, isLongHistory, stillHold } from './chance';
import type { ClauseTable } from './clause-table';
import type { Postings } from './postings';
import { placeOf, type Rows, type TableGroup } from './typed-clause';

/** Keeps texts from one harvest to the next. They hold the owner's words. */
export interface Shelf {
  read(key: string): string | undefined;
  write(key: string, text: string): void;
}

/** A clause is its place among the rows that were grouped. */
interface StoredGroup extends Omit<TableGroup, 'clauses' | 'steps'> {
  clauses: number[];
  steps?: StoredGroup[];
}

interface Grouped<Each = TableGroup> {
  groups: Each[];
  answers?: Answered[];
}

function toStored({ clauses, steps, ...group }: TableGroup, rows: Rows): StoredGroup {
  const places = clauses.map(({ row }) => placeOf(row, rows));
  return { ...group, clauses: places, steps: steps?.map((step) => toStored(step, rows)) };
}

export class GroupMemory {
  constructor(
    private readonly table: ClauseTable,
    private readonly shelf: Shelf,
    private readonly isStrict: boolean,
  ) {}

  /** The groups of the whole history. With no new clause, nothing is grouped. */
  ofHistory(group: () => TableGroup[]): TableGroup[] {
    return this.recall('history', this.table.rows, () => ({ groups: group() }));
  }

  /** The groups of one family. Another family's new clause can reach them only by changing what counts as chance. */
  ofFamily(postings: Postings, word: number, group: () => Grouped): TableGroup[] {
    const name = `${this.table.glossary.words[word]} ${isLongHistory(postings)}`;
    return this.recall(name, postings.rows(word), group, (answers) => stillHold(answers, postings));
  }

  private recall(name: string, rows: Rows, group: () => Grouped, holds?: (answers: Answered[]) => boolean) {
    const key = `${this.isStrict} ${name}`;
    const digest = this.table.digestOf(rows);
    const text = this.shelf.read(key);
    if (text?.startsWith(digest)) {
      const { groups, answers = [] }: Grouped<StoredGroup> = JSON.parse(text.slice(digest.length));
      if (!holds || holds(answers)) return groups.map((stored) => this.restored(stored, rows));
    }
    const { groups, answers } = group();
    this.shelf.write(key, digest + JSON.stringify({ groups: groups.map((found) => toStored(found, rows)), answers }));
    return groups;
  }

  private restored({ clauses, steps, ...group }: StoredGroup, rows: Rows): TableGroup {
    return {
      ...group,
      clauses: clauses.map((place) => this.table.typed(rows[place] ?? 0)),
      ...(steps && { steps: steps.map((step) => this.restored(step, rows)) }),
    };
  }
}
