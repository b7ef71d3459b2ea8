import { type Demands, fits } from './fit';
import { append } from './sighting';
import { type Family, rarestFirst, sizeOf, type Term, type Wording } from './wordings';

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
function pairedTerms({ terms }: Wording, { fit }: Demands): Term[] {
  const repeated = terms.filter(({ count }) => count > 1);
  const values = repeated.filter(({ isValue }) => isValue).length;
  const spare = Math.floor(terms.length * (1 - fit)) + Math.min(1, values);
  return repeated.sort(rarestFirst).slice(0, Math.min(MAX_PAIRED, spare + 2));
}

export function coresOf(family: Family, demands: Demands): Core[] {
  const singles = new Map<Term, Wording[]>();
  const pairs = new Map<Term, Map<Term, Wording[]>>();
  for (const wording of family.wordings) {
    const terms = pairedTerms(wording, demands);
    terms.forEach((term, at) => {
      if (demands.least === 1 && fits(wording, [term], demands)) append(singles, term, wording);
      for (const rarer of terms.slice(0, at)) {
        let partners = pairs.get(term);
        if (!partners) {
          partners = new Map();
          pairs.set(term, partners);
        }
        append(partners, rarer, wording);
      }
    });
  }
  const cores: Core[] = [];
  for (const [term, wordings] of singles) if (sizeOf(wordings) > 1) cores.push({ terms: [term], wordings });
  for (const [term, partners] of pairs) {
    for (const [rarer, wordings] of partners) if (sizeOf(wordings) > 1) cores.push({ terms: [rarer, term], wordings });
  }
  return cores;
}
