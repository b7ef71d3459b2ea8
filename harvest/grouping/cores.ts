import type { CoincidenceTest } from './chance';
import { type Demands, fits, saysMostly } from './fit';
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
function pairedTerms(terms: readonly Term[], { fit }: Demands): Term[] {
  const hasValue = terms.some(({ count, isValue }) => count > 1 && isValue);
  const wanted = Math.min(MAX_PAIRED, Math.floor(terms.length * (1 - fit)) + Number(hasValue) + 2);
  const paired: Term[] = [];
  for (let lastRank = -1; paired.length < wanted; ) {
    let rarest: Term | undefined;
    for (const term of terms) {
      if (term.count > 1 && term.rank > lastRank && (!rarest || term.rank < rarest.rank)) rarest = term;
    }
    if (!rarest) break;
    paired.push(rarest);
    lastRank = rarest.rank;
  }
  return paired;
}

/** How many sightings each pair of terms could gather, by their ranks. A term alone is paired with itself. */
function countPairs(family: Family, demands: Demands): Map<number, number> {
  const counts = new Map<number, number>();
  for (const row of family.rows) {
    const terms = family.termsOf(row);
    const paired = pairedTerms(terms, demands);
    for (const term of paired) {
      for (const rarer of paired) {
        if (rarer === term && !(demands.least === 1 && saysMostly(terms, [term], demands))) break;
        const pair = rarer.rank * family.terms.length + term.rank;
        counts.set(pair, (counts.get(pair) ?? 0) + 1);
        if (rarer === term) break;
      }
    }
  }
  return counts;
}

function coreOf(family: Family, terms: Term[], demands: Demands): Core {
  const holdsAll = (paired: Term[]) => terms.every((term) => paired.includes(term));
  const holding = terms[0]?.rows.filter((row) => holdsAll(pairedTerms(family.termsOf(row), demands))) ?? [];
  const wordings = family.wordingsOf(holding);
  return { terms, wordings: terms.length > 1 ? wordings : wordings.filter((each) => fits(each, terms, demands)) };
}

/** The cores that turn up more than once, and more often than by chance. */
export function coresOf(family: Family, demands: Demands, isCoincidence: CoincidenceTest): Core[] {
  const isTelling = (terms: Term[], count: number) => count > 1 && !isCoincidence(family, terms, count);
  const cores: Core[] = [];
  countPairs(family, demands).forEach((count, pair) => {
    const rarer = family.terms[Math.floor(pair / family.terms.length)];
    const term = family.terms[pair % family.terms.length];
    if (!rarer || !term) return;
    const terms = rarer === term ? [term] : [rarer, term];
    if (isTelling(terms, count)) cores.push(coreOf(family, terms, demands));
  });
  return cores.filter(({ terms, wordings }) => isTelling(terms, sizeOf(wordings)));
}
