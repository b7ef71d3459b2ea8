/** The times that a situation came up, and in how many of them it went badly. */
export interface Tally {
  bad: number;
  of: number;
}

const SIGNIFICANT = 0.05;
const ROUNDING = 1e-9;

function logWays(from: number, chosen: number): number {
  let sum = 0;
  for (let taken = 1; taken <= chosen; taken++) sum += Math.log((from - chosen + taken) / taken);
  return sum;
}

/** Fisher's exact test, one-sided: how often so few bad times would fall after a change that did nothing. */
export function chanceOfSoFew(before: Tally, after: Tally): number {
  const bad = before.bad + after.bad;
  const all = logWays(before.of + after.of, bad);
  let chance = 0;
  for (let few = Math.max(0, bad - before.of); few <= after.bad; few++) {
    chance += Math.exp(logWays(after.of, few) + logWays(before.of, bad - few) - all);
  }
  return chance;
}

/** Habits drift by themselves, so the rate must also have halved. */
export function isBetter(before: Tally, after: Tally): boolean {
  const isHalved = after.bad * before.of * 2 <= before.bad * after.of;
  return isHalved && chanceOfSoFew(before, after) <= SIGNIFICANT + ROUNDING;
}
