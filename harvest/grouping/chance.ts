import { OPEN_ENDED_ACTIONS } from '@/harvest/text/vocabulary/concepts';
import type { Family } from './wordings';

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

/** How many of the clauses with one word would have another, were it as common there as elsewhere in the family. */
function dueWith(holdingOne: number, otherElsewhere: number, size: number): number {
  return (holdingOne * otherElsewhere) / Math.max(1, size - holdingOne);
}

/**
 * Whether `count` clauses around two words, or one given twice, are no more than those would bring together by
 * themselves. A word's frequency is judged outside the group, or a short history could never have a pattern.
 */
export function isCoincidence(
  { postings, rows, counts, singles, action }: Family,
  word: number,
  partner: number,
  count: number,
): boolean {
  const { total } = postings;
  if (total <= SHORT_HISTORY) return false;
  const one = counts[word] ?? 0;
  const other = counts[partner] ?? 0;
  // Where half a clause is not enough to match, a word can be a group's all only in clauses that have no other.
  const alone = OPEN_ENDED_ACTIONS.has(action) ? Math.max(singles, count) : rows.length;
  const expected =
    word === partner
      ? (alone * (postings.count(word) - count)) / total
      : Math.min(dueWith(one, other - count, rows.length), dueWith(other, one - count, rows.length));
  return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > (SHORT_HISTORY / total) ** 2;
}
