import type { ClauseTable } from './clause-table';
import { CLAUSE } from './packed-turns';
import type { Row } from './typed-clause';

/** For each family, term and anchor, the rows that are filed under it. */
export class Postings {
  /** By word. The lists lie end to end in `filed`. */
  private readonly starts: Int32Array;
  private readonly filed: Int32Array;
  readonly total: number;

  constructor(
    readonly table: ClauseTable,
    rows: readonly Row[],
  ) {
    this.total = rows.length;
    let end = 0;
    this.starts = countKeys(table, rows).map((count) => {
      end += count;
      return end;
    });
    this.filed = new Int32Array(end);
    fileRows(table, rows, this.starts, this.filed);
  }

  count(word: number): number {
    return word < 0 ? 0 : (this.starts[word + 1] ?? 0) - (this.starts[word] ?? 0);
  }

  rows(word: number): Int32Array {
    return this.filed.subarray(this.starts[word] ?? 0, word < 0 ? 0 : this.starts[word + 1]);
  }

  /** The words in use that start with `prefix`. */
  words(prefix: string): { word: number; text: string }[] {
    const found: { word: number; text: string }[] = [];
    this.table.glossary.words.forEach((text, word) => {
      if (this.count(word) > 0 && text.startsWith(prefix)) found.push({ word, text });
    });
    return found;
  }
}

function countKeys(table: ClauseTable, rows: readonly Row[]): Int32Array {
  const counts = new Int32Array(table.glossary.words.length + 1);
  for (const row of rows) {
    for (let at = row + CLAUSE.family, end = table.end(row); at < end; at++) {
      const word = table.numbers[at] ?? 0;
      counts[word] = (counts[word] ?? 0) + 1;
    }
  }
  return counts;
}

/** Fills each list from its end, which leaves its start in `ends`. */
function fileRows(table: ClauseTable, rows: readonly Row[], ends: Int32Array, filed: Int32Array): void {
  for (const row of rows.toReversed()) {
    for (let at = row + CLAUSE.family, end = table.end(row); at < end; at++) {
      const word = table.numbers[at] ?? 0;
      const place = (ends[word] ?? 0) - 1;
      ends[word] = place;
      filed[place] = row;
    }
  }
}
