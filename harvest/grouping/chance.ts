import type { Core } from './cores';
import type { Family } from './wordings';

/** Whether `count` clauses around a core are no more than its words would bring together by themselves. */
export type CoincidenceTest = (family: Family, core: Core, count: number) => boolean;

/** A group must be this many times more frequent than coincidence would make it. */
const MIN_LIFT = 4;
/** How many coincidences may pass in a whole history. The longer it is, the more each group must stand out. */
const TOLERATED = 10;

/** The chance of `count` or more events where fewer are `expected`: a Poisson tail, estimated from above. */
function chanceOfAtLeast(count: number, expected: number): number {
  let logChance = count * Math.log(expected) - expected;
  for (let factor = 2; factor <= count; factor++) logChance -= Math.log(factor);
  // Each later term is smaller than the one before by at least this ratio.
  return Math.exp(logChance) / (1 - expected / (count + 1));
}

/** A word's frequency is judged outside the group, or a short history could never have a pattern. */
export function coincidenceTest(overall: ReadonlyMap<string, number>, total: number): CoincidenceTest {
  return (family, { terms }, count) => {
    let expected = family.size;
    for (const term of terms) {
      expected *=
        terms.length > 1 ? (term.count - count) / family.size : ((overall.get(term.text) ?? 0) - count) / total;
    }
    return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > TOLERATED / total;
  };
}
