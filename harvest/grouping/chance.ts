import type { Family, Term } from './wordings';

/** Whether `count` clauses around one or two terms are no more than those would bring together by themselves. */
export type CoincidenceTest = (family: Family, terms: readonly Term[], count: number) => boolean;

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
  return (family, { 0: term, 1: partner }, count) => {
    if (!term || total <= SHORT_HISTORY) return false;
    const size = family.rows.length;
    // How many of the clauses with one term would have the other, were it as common there as elsewhere.
    const due = (one: Term, other: Term) => (one.count * (other.count - count)) / Math.max(1, size - one.count);
    const expected = partner
      ? Math.min(due(term, partner), due(partner, term))
      : (size * ((overall.get(term.text) ?? 0) - count)) / total;
    return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > (SHORT_HISTORY / total) ** 2;
  };
}
