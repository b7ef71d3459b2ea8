import { groupBy } from '@/lib/collections/collections';
import type { Clause } from '../language/clauses';
import { VALUE } from '../language/slots';
import { INVOKING_ACTIONS } from '../language/vocabulary/concepts';
import type { Sighting } from './sighting';

/** A term as one family uses it. */
export interface Term {
  text: string;
  isValue: boolean;
  /** Those that hold it. */
  sightings: Sighting[];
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

/** The sightings that share a verb. Only they are compared with each other. */
export class Family {
  /** Rarest first. */
  readonly terms: Term[];
  private readonly termsByText = new Map<string, Term>();
  private readonly wordings = new Map<string, Wording>();

  constructor(
    readonly action: string,
    readonly sightings: readonly Sighting[],
  ) {
    for (const sighting of sightings) {
      for (const text of sighting.clause.terms) this.term(text).sightings.push(sighting);
    }
    this.terms = [...this.termsByText.values()];
    for (const term of this.terms) term.count = term.sightings.length;
    this.terms.sort((a, b) => a.count - b.count || (a.text < b.text ? -1 : 1));
    for (const [rank, term] of this.terms.entries()) term.rank = rank;
  }

  termsOf({ clause }: Sighting): Term[] {
    return clause.terms.map(this.term);
  }

  /** Those that hold a term. */
  holding(text: string): readonly Sighting[] {
    return this.termsByText.get(text)?.sightings ?? [];
  }

  /**
   * The wordings of sightings that were chosen by their terms alone, so that none is there only in part. They are made
   * on demand, since most clauses of a long history never come near a group.
   */
  wordingsOf(chosen: readonly Sighting[]): Wording[] {
    return Array.from(
      groupBy(chosen, ({ clause }) => clause.terms.join(' ')),
      ([key, sightings]) => {
        const wording = this.wordings.get(key) ?? { terms: key.split(' ').map(this.term), sightings, isTaken: false };
        this.wordings.set(key, wording);
        return wording;
      },
    );
  }

  private readonly term = (text: string): Term => {
    let term = this.termsByText.get(text);
    if (!term) {
      term = { text, isValue: text.startsWith(VALUE), sightings: [], count: 0, rank: 0 };
      this.termsByText.set(text, term);
    }
    return term;
  };
}

/** An instruction on wording or figures is the same whether it says "use", "make" or "should be". */
function familyOf({ action, topic }: Clause): string {
  if (topic && !action.startsWith('!') && action !== 'remove') return topic;
  return INVOKING_ACTIONS.has(action) ? 'use' : action;
}

export function familiesOf(sightings: readonly Sighting[]): Family[] {
  const byAction = groupBy(sightings, ({ clause }) => (clause.terms.length > 0 ? familyOf(clause) : undefined));
  return [...byAction].flatMap(([action, members]) => (action === undefined ? [] : new Family(action, members)));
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
