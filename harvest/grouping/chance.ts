/** The chance of `count` or more events where `expected` are due (a Poisson tail, from above). */
export function chanceOfAtLeast(count: number, expected: number): number {
  if (expected <= 0) return 0;
  if (count <= expected) return 1;
  let logChance = count * Math.log(expected) - expected;
  for (let factor = 2; factor <= count; factor++) logChance -= Math.log(factor);
  // Each later term is smaller than the one before by at least this ratio.
  return Math.min(1, Math.exp(logChance) / (1 - expected / (count + 1)));
}
