import type { Core } from './cores';
import type { Family, Term } from './wordings';

/** Whether `count` clauses around a core are no more than its words would bring together by themselves. */
export type CoincidenceTest = (family: Family, core: Core, count: number) => boolean;

/** A group must be this many times more frequent than coincidence would make it. */
const MIN_LIFT = 4;
/** Up to this many clauses, repetition is never doubted. Beyond it, a group must stand out ever more. */
const SHORT_HISTORY = 150;

/** The chance of `count` or more events where fewer are `expected`: a Poisson tail, estimated from above. */
function chanceOfAtLeast(count: number, expected: number): number {
  let logChance = count * Math.log(expected) - expected;
  for (let factor = 2; factor <= count; factor++) logChance -= Math.log(factor);
  // Each later term is smaller than the one before by at least this ratio.
  return Math.exp(logChance) / (1 - expected / (count + 1));
}

/** A word's frequency is judged outside the group, or a short history could never have a pattern. */
export function coincidenceTest(overall: ReadonlyMap<string, number>, total: number): CoincidenceTest {
  return (family, { terms: [term, partner] }, count) => {
    if (!term || total <= SHORT_HISTORY) return false;
    // How many of the clauses with one term would have the other, were it as common there as elsewhere.
    const due = (one: Term, other: Term) => (one.count * (other.count - count)) / Math.max(1, family.size - one.count);
    const expected = partner
      ? Math.min(due(term, partner), due(partner, term))
      : (family.size * ((overall.get(term.text) ?? 0) - count)) / total;
    return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > (SHORT_HISTORY / total) ** 2;
  };
}
