import type { Clause } from '../language/clauses';
import { INVOKING_ACTIONS } from '../language/vocabulary/concepts';
import { append, compareText, type Sighting } from './sighting';

/** All the sightings that come down to the same verb and terms. */
export interface Wording {
  key: string;
  terms: string[];
  sightings: Sighting[];
  isTaken: boolean;
}

/** The wordings that share a verb. Only they are compared with each other. */
export interface Family {
  action: string;
  wordings: Wording[];
  /** How many sightings there are in all, and how many hold each term. */
  size: number;
  counts: Map<string, number>;
}

/** An instruction on wording or figures is the same whether it says "use", "make" or "should be". */
export function familyOf({ action, topic }: Clause): string {
  if (topic && !action.startsWith('!') && action !== 'remove') return topic;
  return INVOKING_ACTIONS.has(action) ? 'use' : action;
}

export function familiesOf(sightings: readonly Sighting[]): Family[] {
  const byAction = new Map<string, Map<string, Sighting[]>>();
  for (const sighting of sightings) {
    const { terms } = sighting.clause;
    if (!terms) continue;
    const action = familyOf(sighting.clause);
    const byTerms = byAction.get(action) ?? new Map<string, Sighting[]>();
    byAction.set(action, byTerms);
    append(byTerms, terms, sighting);
  }
  return [...byAction].map(([action, byTerms]) => {
    const family: Family = { action, wordings: [], size: 0, counts: new Map() };
    for (const [key, members] of byTerms) {
      const terms = key.split(' ');
      family.wordings.push({ key, terms, sightings: members, isTaken: false });
      family.size += members.length;
      for (const term of terms) family.counts.set(term, (family.counts.get(term) ?? 0) + members.length);
    }
    return family;
  });
}

export function sightingsOf(wordings: readonly Wording[]): Sighting[] {
  return wordings.flatMap((wording) => wording.sightings);
}

export function sizeOf(wordings: readonly Wording[]): number {
  return wordings.reduce((sum, wording) => sum + wording.sightings.length, 0);
}

export function byKey(a: { key: string }, b: { key: string }): number {
  return compareText(a.key, b.key);
}
