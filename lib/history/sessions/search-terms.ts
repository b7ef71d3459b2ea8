import { literal } from '@/lib/base/regex';

const MAX_TERMS = 12;
const MAX_TERM_CHARS = 200;
const PHRASE_OR_WORD = /["“„]([^"“”„]+)["”“]|[^\s\0]+/g;
const ACCENT = /[\u0300-\u036f]/g;

/**
 * A pattern for each word or quoted phrase of a query. It matches anywhere in decomposed (NFD) text, whatever the
 * letter case and the accents.
 */
export function searchTerms(query: string): RegExp[] {
  return [...query.normalize('NFD').replace(ACCENT, '').matchAll(PHRASE_OR_WORD)]
    .flatMap(([word, phrase = word]) => phrase.trim().replace(/\s+/g, ' ') || [])
    .slice(0, MAX_TERMS)
    .map((term) => {
      const letters = [...term].slice(0, MAX_TERM_CHARS);
      const parts = letters.map((letter) => (letter === ' ' ? '\\s+' : `${literal(letter)}${ACCENT.source}*`));
      return new RegExp(parts.join(''), 'iu');
    });
}

/** One pattern for all of them, to mark what a search found. Empty if the query has no term. */
export function anyTermOf(query: string): string {
  return searchTerms(query)
    .map(({ source }) => source)
    .join('|');
}
