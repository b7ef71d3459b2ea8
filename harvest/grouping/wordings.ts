import { append, groupBy } from '@/lib/collections/collections';
import { VALUE } from '../language/slots';
import type { ClauseTable } from './clause-table';
import type { Row, Sighting } from './sighting';

/** A term as one family uses it. */
export interface Term {
  text: string;
  isValue: boolean;
  /** Those that hold it. */
  rows: Row[];
  count: number;
  /** Its place among the family's terms, rarest first. */
  rank: number;
}

/** All the sightings that come down to the same verb and terms. */
export interface Wording {
  terms: Term[];
  sightings: Sighting[];
  isTaken: boolean;
}

/** The clauses that share a verb. Only they are compared with each other. */
export class Family {
  /** Rarest first. */
  readonly terms: Term[];
  private readonly termsByWord = new Map<number, Term>();
  private readonly wordings = new Map<string, Wording>();

  constructor(
    readonly table: ClauseTable,
    readonly action: string,
    readonly rows: readonly Row[],
  ) {
    for (const row of rows) this.add(row);
    this.terms = [...this.termsByWord.values()].sort((a, b) => a.count - b.count || (a.text < b.text ? -1 : 1));
    this.terms.forEach((term, rank) => {
      term.rank = rank;
    });
  }

  termsOf(row: Row): Term[] {
    const terms = new Array<Term>(this.table.termCount(row));
    for (let place = 0; place < terms.length; place++) terms[place] = this.term(this.table.term(row, place));
    return terms;
  }

  /** The rows that hold a word of the glossary. */
  holding(word: number): readonly Row[] {
    return this.termsByWord.get(word)?.rows ?? [];
  }

  /** The wordings of rows that were chosen by their terms alone, so that none is there only in part. */
  wordingsOf(chosen: readonly Row[]): Wording[] {
    const byTerms = groupBy(chosen.map(this.table.sighting), ({ clause }) => clause.terms.join(' '));
    return Array.from(byTerms, ([key, sightings]) => {
      const wording = this.wordings.get(key) ?? {
        terms: this.termsOf(sightings[0]?.row ?? 0),
        sightings,
        isTaken: false,
      };
      this.wordings.set(key, wording);
      return wording;
    });
  }

  private add(row: Row): void {
    for (let place = this.table.termCount(row) - 1; place >= 0; place--) {
      const term = this.term(this.table.term(row, place));
      term.count = term.rows.push(row);
    }
  }

  private term(word: number): Term {
    let term = this.termsByWord.get(word);
    if (!term) {
      const text = this.table.glossary.words[word] ?? '';
      term = { text, isValue: text.startsWith(VALUE), rows: [], count: 0, rank: 0 };
      this.termsByWord.set(word, term);
    }
    return term;
  }
}

export function familiesOf(table: ClauseTable, rows: readonly Row[]): Family[] {
  const byAction = new Map<number, Row[]>();
  for (const row of rows) if (table.termCount(row) > 0) append(byAction, table.family(row), row);
  return Array.from(byAction, ([word, members]) => new Family(table, table.glossary.words[word] ?? '', members));
}

export function sightingsOf(wordings: readonly Wording[]): Sighting[] {
  return wordings.flatMap((wording) => wording.sightings);
}

export function sizeOf(wordings: readonly Wording[]): number {
  return wordings.reduce((sum, wording) => sum + wording.sightings.length, 0);
}

/** How many sightings hold each term, in all the families together. */
export function countUses(families: readonly Family[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { terms } of families) {
    for (const { text, count } of terms) uses.set(text, (uses.get(text) ?? 0) + count);
  }
  return uses;
}
