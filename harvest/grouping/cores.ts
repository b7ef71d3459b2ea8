import { VALUE } from '@/harvest/text/slots';
import { isCoincidence } from './chance';
import { type Demands, fits, saysMostly } from './fit';
import type { Row } from './typed-clause';
import { type Family, sizeOf, type Term, type Wording } from './wordings';

/** One or two terms around which a group may form, and the wordings that hold them. */
export interface Core {
  terms: Term[];
  wordings: Wording[];
}

const MAX_PAIRED = 4;

/**
 * A wording can have only so many terms that its group lacks, so two more than that, rarest first, must include a
 * pair that the group shares. Pairing no others keeps the work linear.
 */
function pairedWords({ table, counts }: Family, row: Row, { fit }: Demands): number[] {
  const size = table.termCount(row);
  const repeated: number[] = [];
  let values = 0;
  for (let place = 0; place < size; place++) {
    const word = table.term(row, place);
    const count = counts[word] ?? 0;
    if (count < 2) continue;
    if (table.glossary.words[word]?.startsWith(VALUE)) values = 1;
    // Terms come in the order of their texts, which settles ties.
    let at = repeated.length;
    for (; at > 0 && (counts[repeated[at - 1] ?? 0] ?? 0) > count; at--) repeated[at] = repeated[at - 1] ?? 0;
    repeated[at] = word;
  }
  const wanted = Math.min(MAX_PAIRED, Math.floor(size * (1 - fit)) + values + 2);
  while (repeated.length > wanted) repeated.pop();
  return repeated;
}

/** Each pair of words that a clause offers as one number, sorted. A word that may do alone is paired with itself. */
function pairsIn(family: Family, demands: Demands): Float64Array {
  const size = family.counts.length;
  const pairs: number[] = [];
  for (const row of family.rows) {
    const words = pairedWords(family, row, demands);
    const alone = Number(demands.least === 1);
    for (let later = 0; later < words.length; later++) {
      for (let rarer = 0; rarer < later + alone; rarer++) pairs.push((words[rarer] ?? 0) * size + (words[later] ?? 0));
    }
  }
  return new Float64Array(pairs).sort();
}

function coreOf(family: Family, rarer: number, word: number, demands: Demands): Core {
  const offers = (words: number[]) => words.includes(rarer) && words.includes(word);
  const terms = [...new Set([family.term(rarer), family.term(word)])];
  const isWanted = (row: Row) =>
    (rarer !== word || saysMostly(family.termsOf(row), terms, demands)) && offers(pairedWords(family, row, demands));
  const rows = family.holding(family.term(rarer), isWanted);
  const wordings = isTelling(family, terms, rows.length) ? family.wordingsOf(rows) : [];
  return { terms, wordings: rarer === word ? wordings.filter((each) => fits(each, terms, demands)) : wordings };
}

/** Whether that many clauses around a core's terms are more than chance. */
export function isTelling(family: Family, terms: readonly Term[], count: number): boolean {
  return count > 1 && !isCoincidence(family, terms[0]?.word ?? 0, terms.at(-1)?.word ?? 0, count);
}

/** The cores that turn up more than once, and more often than by chance. */
export function coresOf(family: Family, demands: Demands): Core[] {
  const pairs = pairsIn(family, demands);
  const cores: Core[] = [];
  for (let start = 0, end = 0; start < pairs.length; start = end) {
    const pair = pairs[start] ?? 0;
    while (end < pairs.length && pairs[end] === pair) end++;
    const rarer = Math.floor(pair / family.counts.length);
    const word = pair % family.counts.length;
    if (end - start > 1 && !isCoincidence(family, rarer, word, end - start))
      cores.push(coreOf(family, rarer, word, demands));
  }
  return cores.filter(({ terms, wordings }) => isTelling(family, terms, sizeOf(wordings)));
}
