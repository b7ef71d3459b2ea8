import type { Clause } from '../language/clauses';
import { VALUE } from '../language/slots';
import { INVOKING_ACTIONS } from '../language/vocabulary/concepts';
import { append, type Sighting } from './sighting';

/** A term as one family uses it. */
export interface Term {
  text: string;
  isValue: boolean;
  /** How many sightings hold it. */
  count: number;
  wordings: Wording[];
}

/** All the sightings that come down to the same verb and terms. */
export interface Wording {
  terms: Term[];
  sightings: Sighting[];
  isTaken: boolean;
}

/** The wordings that share a verb. Only they are compared with each other. */
export interface Family {
  action: string;
  wordings: Wording[];
  terms: Map<string, Term>;
  /** In sightings. */
  size: number;
}

/** An instruction on wording or figures is the same whether it says "use", "make" or "should be". */
function familyOf({ action, topic }: Clause): string {
  if (topic && !action.startsWith('!') && action !== 'remove') return topic;
  return INVOKING_ACTIONS.has(action) ? 'use' : action;
}

function termOf(family: Family, text: string): Term {
  let term = family.terms.get(text);
  if (!term) {
    term = { text, isValue: text.startsWith(VALUE), count: 0, wordings: [] };
    family.terms.set(text, term);
  }
  return term;
}

function addWording(family: Family, key: string, sightings: Sighting[]): void {
  const wording = { terms: key.split(' ').map((text) => termOf(family, text)), sightings, isTaken: false };
  for (const term of wording.terms) {
    term.count += sightings.length;
    term.wordings.push(wording);
  }
  family.wordings.push(wording);
  family.size += sightings.length;
}

export function familiesOf(sightings: readonly Sighting[]): Family[] {
  const byAction = new Map<string, Map<string, Sighting[]>>();
  for (const sighting of sightings) {
    if (!sighting.clause.terms) continue;
    const action = familyOf(sighting.clause);
    let byTerms = byAction.get(action);
    if (!byTerms) {
      byTerms = new Map();
      byAction.set(action, byTerms);
    }
    append(byTerms, sighting.clause.terms, sighting);
  }
  return [...byAction].map(([action, byTerms]) => {
    const family: Family = { action, wordings: [], terms: new Map(), size: 0 };
    for (const [key, members] of byTerms) addWording(family, key, members);
    return family;
  });
}

export function sightingsOf(wordings: readonly Wording[]): Sighting[] {
  return wordings.flatMap((wording) => wording.sightings);
}

export function sizeOf(wordings: readonly Wording[]): number {
  return wordings.reduce((sum, wording) => sum + wording.sightings.length, 0);
}

export function rarestFirst(a: Term, b: Term): number {
  return a.count - b.count || (a.text < b.text ? -1 : 1);
}

/** How many sightings hold each term, in all the families together. */
export function countUses(families: readonly Family[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { terms } of families) {
    for (const { text, count } of terms.values()) uses.set(text, (uses.get(text) ?? 0) + count);
  }
  return uses;
}
