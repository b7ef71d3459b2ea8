import { VALUE } from '@/harvest/text/slots';
import { groupBy } from '@/lib/base/collections';
import type { Answered } from './chance';
import type { ClauseTable } from './clause-table';
import { FAMILY } from './keys';
import type { Postings } from './postings';
import type { Row, TableClause } from './typed-clause';

/** A term as one family uses it. */
export interface Term {
  word: number;
  text: string;
  isValue: boolean;
  /** How many of the family's clauses hold it. */
  count: number;
}

/** All the clauses that come down to the same verb and terms. */
export interface Wording {
  terms: Term[];
  clauses: TableClause[];
  isTaken: boolean;
}

/** The clauses that share a verb. Only they are compared with each other. */
export class Family {
  readonly table: ClauseTable;
  readonly rows: Int32Array;
  /** By word, how many of the clauses hold a term. */
  readonly counts: Int32Array;
  /** How many of the clauses hold one term alone. */
  readonly singles: number;
  readonly action: string;
  /** What grouping it has asked about chance. */
  readonly answers: Answered[] = [];
  private readonly terms = new Map<number, Term>();
  private readonly wordings = new Map<string, Wording>();

  constructor(
    readonly postings: Postings,
    private readonly word: number,
  ) {
    const { table } = postings;
    this.table = table;
    this.action = table.glossary.words[word]?.slice(FAMILY.length) ?? '';
    this.rows = postings.rows(word);
    this.counts = new Int32Array(table.glossary.words.length);
    this.singles = this.rows.filter((row) => table.termCount(row) === 1).length;
    for (const row of this.rows) {
      for (let place = table.termCount(row) - 1; place >= 0; place--) {
        const term = table.term(row, place);
        this.counts[term] = (this.counts[term] ?? 0) + 1;
      }
    }
  }

  term(word: number): Term {
    let term = this.terms.get(word);
    if (!term) {
      const text = this.table.glossary.words[word] ?? '';
      term = { word, text, isValue: text.startsWith(VALUE), count: this.counts[word] ?? 0 };
      this.terms.set(word, term);
    }
    return term;
  }

  termsOf(row: Row): Term[] {
    const terms = new Array<Term>(this.table.termCount(row));
    for (let place = 0; place < terms.length; place++) terms[place] = this.term(this.table.term(row, place));
    return terms;
  }

  /** The rows that hold a term, and pass a test. */
  holding({ word }: Term, isWanted: (row: Row) => boolean): Row[] {
    const rows: Row[] = [];
    for (const row of this.postings.rows(word))
      if (this.table.family(row) === this.word && isWanted(row)) rows.push(row);
    return rows;
  }

  /** The wordings of rows that were chosen by their terms alone, so that none is there only in part. */
  wordingsOf(chosen: readonly Row[]): Wording[] {
    const byTerms = groupBy(chosen.map(this.table.typed), ({ clause }) => clause.terms.join(' '));
    return Array.from(byTerms, ([key, clauses]) => {
      const wording = this.wordings.get(key) ?? {
        terms: this.termsOf(clauses[0]?.row ?? 0),
        clauses,
        isTaken: false,
      };
      this.wordings.set(key, wording);
      return wording;
    });
  }
}

export function rarestFirst(a: Term, b: Term): number {
  return a.count - b.count || (a.text < b.text ? -1 : 1);
}

export function sightingsOf(wordings: readonly Wording[]): TableClause[] {
  return wordings.flatMap((wording) => wording.clauses);
}

export function sizeOf(wordings: readonly Wording[]): number {
  return wordings.reduce((sum, wording) => sum + wording.clauses.length, 0);
}
