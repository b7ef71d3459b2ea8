import { OPEN_ENDED_ACTIONS } from '@/harvest/text/vocabulary/concepts';
import type { Postings } from './postings';
import type { Family } from './wordings';

/** A group must be this many times more frequent than coincidence would make it. */
const MIN_LIFT = 4;
/** Up to this many clauses, repetition is never doubted. Beyond it, a group must stand out ever more. */
const SHORT_HISTORY = 150;

/**
 * Whether `count` clauses are chance, which depends on the rest of the history. For two words, `base` is how many were
 * due. For one `word`, it is how many clauses could have held it.
 */
type Question = [count: number, base: number, word: string];
export type Answered = [...Question, isChance: boolean];

export const isLongHistory = ({ total }: Postings) => total > SHORT_HISTORY;

/** The chance of `count` or more events where fewer are `expected`: a Poisson tail, estimated from above. */
function chanceOfAtLeast(count: number, expected: number): number {
  let logChance = count * Math.log(expected) - expected;
  for (let factor = 2; factor <= count; factor++) logChance -= Math.log(factor);
  // Each later term is smaller than the one before by at least this ratio.
  return Math.exp(logChance) / (1 - expected / (count + 1));
}

function isChance(postings: Postings, ...[count, base, word]: Question): boolean {
  const { total, table } = postings;
  const expected = word ? (base * (postings.count(table.glossary.find(word)) - count)) / total : base;
  return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > (SHORT_HISTORY / total) ** 2;
}

/** Whether the history as it is now gives the same answers. A family learns nothing else from outside itself. */
export function stillHold(answers: readonly Answered[], postings: Postings): boolean {
  return answers.every(([count, base, word, answer]) => isChance(postings, count, base, word) === answer);
}

/** How many of the clauses with one word would have another, were it as common there as elsewhere in the family. */
function dueWith(holdingOne: number, otherElsewhere: number, size: number): number {
  return (holdingOne * otherElsewhere) / Math.max(1, size - holdingOne);
}

/**
 * Whether `count` clauses around two words, or one given twice, are no more than those would bring together by
 * themselves. A word's frequency is judged outside the group, or a short history could never have a pattern.
 */
export function isCoincidence(family: Family, word: number, partner: number, count: number): boolean {
  const { postings, rows, counts, singles, action } = family;
  if (!isLongHistory(postings)) return false;
  const ask = (base: number, single = '') => {
    const answer = isChance(postings, count, base, single);
    family.answers.push([count, base, single, answer]);
    return answer;
  };
  // Where half a clause is not enough to match, a word can be a group's all only in clauses that have no other.
  if (word === partner)
    return ask(OPEN_ENDED_ACTIONS.has(action) ? Math.max(singles, count) : rows.length, family.term(word).text);
  const [one = 0, other = 0] = [counts[word], counts[partner]];
  const due = Math.min(dueWith(one, other - count, rows.length), dueWith(other, one - count, rows.length));
  return count < due * MIN_LIFT || ask(due);
}
