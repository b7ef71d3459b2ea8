import { distance } from 'fastest-levenshtein';
import { isOrdinary } from '@/harvest/text/ordinary';
import { OPEN_ENDED_ACTIONS } from '@/harvest/text/vocabulary/concepts';
import { sizeOf, type Term, type Wording } from './wordings';

/** How alike the clauses of a group must be. */
export interface Demands {
  /** The share of a clause that must be common to its group. */
  fit: number;
  /** How many terms two clauses must share, unless they have no others. */
  terms: number;
  /** The fewest terms that make a clause worth repeating. */
  least: number;
}

/** "Use pnpm" is short for an instruction of up to this many terms that names it. */
export const SHORT_FORM_OF = 3;
const MIN_MISSPELT = 6;
const STRICT_FIT = 0.8;
/** What a file name or identifier that differs between two clauses costs, where a word costs 1. */
const VARYING_VALUE = 0.25;

function usualDemands(action: string): Demands {
  // Without a verb, only near repetition tells a repeated explanation from talk about one topic.
  if (action === '') return { fit: 0.85, terms: 3, least: 3 };
  if (action === 'figures' || action === 'wording') return { fit: 0.6, terms: 1, least: 1 };
  if (OPEN_ENDED_ACTIONS.has(action)) return { fit: 0.7, terms: 2, least: 1 };
  return { fit: 0.5, terms: 1, least: 1 };
}

export function demandsOf(action: string, isStrict: boolean): Demands {
  const usual = usualDemands(action);
  return isStrict ? { ...usual, fit: Math.max(usual.fit, STRICT_FIT) } : usual;
}

/** The terms in at least half of the clauses, and in more than one. */
export function sharedTerms(wordings: Wording[]): Term[] {
  const counts = new Map<Term, number>();
  const least = Math.max(2, sizeOf(wordings) / 2);
  for (const { terms, clauses } of wordings) {
    for (const term of terms) if (term.count >= least) counts.set(term, (counts.get(term) ?? 0) + clauses.length);
  }
  const shared: Term[] = [];
  for (const [term, count] of counts) if (count >= least) shared.push(term);
  return shared;
}

/** A long word that was typed only once, and is one letter from a shared word, is a slip for it. */
function isAmong(term: Term, shared: readonly Term[]): boolean {
  if (shared.includes(term)) return true;
  if (term.count > 1 || term.isValue || term.text.length < MIN_MISSPELT) return false;
  return shared.some(({ text }) => text.charAt(0) === term.text.charAt(0) && distance(text, term.text) === 1);
}

function isShortForm({ clauses }: Wording, shared: Term[], demands: Demands): boolean {
  const standsAlone = clauses.some(({ turn }) => turn.clauseCount === 1);
  return standsAlone && demands.terms === 1 && shared.length <= SHORT_FORM_OF;
}

const refusesOrdinary = (term: string) => term.startsWith('!') && isOrdinary(term.slice(1));

/** Whether most of the terms are shared. That is the first half of `fits`, and needs no wording. */
export function saysMostly(terms: readonly Term[], shared: readonly Term[], demands: Demands): boolean {
  let common = 0;
  let own = 0;
  let commonWords = 0;
  for (const term of terms) {
    if (isAmong(term, shared)) {
      common++;
      if (!term.isValue) commonWords++;
    } else own += term.isValue ? VARYING_VALUE : 1;
  }
  // Beside other values, a file that recurs is only a popular argument.
  if (commonWords < demands.least && (own > 0 || demands.least > 1)) return false;
  // "We don't have tests for it" and "we don't keep test data" turn down different things.
  if (own >= 1 && shared.length === 1 && refusesOrdinary(shared[0]?.text ?? '')) return false;
  return (common >= demands.terms || own < 1) && common / (common + own) >= demands.fit;
}

/** Whether a wording says mostly what its group shares, and a good part of that. */
export function fits(wording: Wording, shared: Term[], demands: Demands): boolean {
  if (!saysMostly(wording.terms, shared, demands)) return false;
  const common = wording.terms.filter((term) => isAmong(term, shared)).length;
  const isPartial = common * 2 < shared.length || (common === 1 && shared.length > 1);
  if (isPartial && !(common === wording.terms.length && isShortForm(wording, shared, demands))) return false;
  // "Add sorting to the invoice table" and "add paging to the invoice table" share a topic, not a request.
  return wording.clauses.some(
    ({ clause }) =>
      !clause.object || wording.terms.some((term) => term.text === clause.object && isAmong(term, shared)),
  );
}
