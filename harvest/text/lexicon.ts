import { stemmer } from 'stemmer';
import { interned, remembering } from '@/lib/base/remember';
import { corrections, typoProof } from './typos';
import { type Role, type Vocabulary, words } from './vocabulary/vocabulary';

export type Slot = 'path' | 'url' | 'ticket' | 'number' | 'name' | 'text';

/** What a word can mean. */
export interface Word {
  role?: Role;
  /** Its concept as a verb. */
  action?: string;
  /** Its concept as a thing or, for a word in no list, its stem. */
  term?: string;
  /** "Fixed" and "tests" give no order. */
  inflected?: boolean;
  /** In no list. */
  unlisted?: boolean;
  slot?: Slot;
  /** The verb of a request that is worded as its result: "changelog updated, please". */
  isResult?: boolean;
}

/** Words joined by `_`: a listed phrase, the beginning of a longer one, or both. */
interface Phrase {
  text: string;
  word: Word | undefined;
}

export interface Lexicon {
  vocabulary: Vocabulary;
  /** Words, and phrases joined by `_`. */
  entries: Map<string, Word>;
  stems: Map<string, Word>;
  /** Every proper beginning of a phrase, and what it becomes with the next word. */
  openings: Map<string, (next: string) => Phrase | null>;
  /** The longer words of those phrases. */
  phraseWords: Set<string>;
  /** What a word that is no entry comes down to, or `null`. */
  inflection(word: string): Word | null;
}

const MAX_CONTINUATIONS = 2000;
const MAX_INFLECTION = 6;
/** Outside English, words that start with the same letters count as one: most languages inflect at the end. */
const STEM_LETTERS = 5;

/** Reading and comparing properties is several times faster when every word has the same ones, interned. */
export function wordOf({ role, action, term, inflected, unlisted, slot, isResult }: Word): Word {
  return { role, action, term: term && interned(term), inflected, unlisted, slot, isResult };
}

/** Lower case, without apostrophes or Latin accents, since people type both ways. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[a-z]*$/.test(lower)) return lower;
  const plain = lower.replace(/['’]/g, '');
  return /[à-ɏ]/.test(plain) ? plain.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : plain;
}

/** For a word in several lists. The first meaning of each sort stays. */
function joined(first: Word, later: Word): Word {
  return wordOf({
    role: first.role ?? later.role,
    action: first.action ?? later.action,
    term: first.term ?? later.term,
  });
}

function addOpening(lexicon: Lexicon, opening: string): void {
  if (lexicon.openings.has(opening)) return;
  const continued = (next: string) => {
    const text = `${opening}_${next}`;
    const word = lexicon.entries.get(text) ?? inflectionOf(lexicon, text);
    return word || lexicon.openings.has(text) ? { text: interned(text), word } : null;
  };
  lexicon.openings.set(opening, remembering(continued, MAX_CONTINUATIONS));
}

export function compile(vocabulary: Vocabulary): Lexicon {
  const lexicon: Lexicon = {
    vocabulary,
    entries: new Map(),
    stems: new Map(),
    openings: new Map(),
    phraseWords: new Set(),
    inflection: remembering((word) => inflectionOf(lexicon, word) ?? null),
  };
  const add = (list: string, meaning: Word) => {
    for (const entry of words(fold(list))) {
      const table = entry.endsWith('*') ? lexicon.stems : lexicon.entries;
      const key = entry.replace('*', '');
      const known = table.get(key);
      table.set(key, known ? joined(known, meaning) : meaning);
      const parts = key.includes('_') ? key.split('_') : [];
      parts.forEach((part, at) => {
        if (at > 0) addOpening(lexicon, parts.slice(0, at).join('_'));
        if (part.length > 3) lexicon.phraseWords.add(part);
      });
    }
  };
  for (const [role, list] of Object.entries(vocabulary.roles) as [Role, string][]) add(list, wordOf({ role }));
  for (const [action, list] of Object.entries(vocabulary.actions)) add(list, wordOf({ action }));
  for (const [term, list] of Object.entries(vocabulary.things)) add(list, wordOf({ term }));
  return lexicon;
}

function englishBases(word: string): string[] {
  if (!/(?:s|ed|ing)$/.test(word)) return [];
  if (word.endsWith('s')) return [word.slice(0, -1), word.replace(/ies$/, 'y').replace(/es$/, '')];
  const base = word.replace(/ied$/, 'y').replace(/(ed|ing)$/, '');
  return [base, `${base}e`, base.replace(/(.)\1$/, '$1')];
}

/** A listed word or phrase, in any inflection. */
export function listed(lexicon: Lexicon, word: string): Word | undefined {
  return lexicon.entries.get(word) ?? lexicon.inflection(word) ?? undefined;
}

function inflectionOf(lexicon: Lexicon, word: string): Word | undefined {
  if (lexicon.vocabulary.id === 'en') {
    const base = englishBases(word)
      .map((candidate) => lexicon.entries.get(candidate))
      .find((entry) => entry && !entry.role);
    return base && wordOf({ ...base, inflected: true });
  }
  for (let end = word.length; end >= Math.max(3, word.length - MAX_INFLECTION); end--) {
    const stem = lexicon.stems.get(word.slice(0, end));
    if (stem) return stem;
  }
  return undefined;
}

/** `word`, or the listed word that it is a slip of the fingers for. */
export function respelled(lexicon: Lexicon, word: string): string {
  // Not through `listed`, which would remember each of a hundred misspellings.
  const isKnown = (candidate: string) =>
    lexicon.entries.has(candidate) ||
    lexicon.phraseWords.has(candidate) ||
    inflectionOf(lexicon, candidate) !== undefined;
  return isKnown(word) ? word : (corrections(word).find(isKnown) ?? word);
}

export function unlisted(word: string, isEnglish: boolean): Word {
  if (word.length < 2) return wordOf({ role: 'link' });
  if (!isEnglish) return wordOf({ term: word.slice(0, STEM_LETTERS), unlisted: true });
  if (word.length > 5 && /[^bp]ly$/.test(word)) return wordOf({ role: 'filler' });
  return wordOf({ term: typoProof(stemmer(word)), unlisted: true, inflected: /(ed|ing|[^s]s)$/.test(word) });
}
