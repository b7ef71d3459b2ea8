import { englishLexicon } from './languages';
import { type Lexicon, listed, unlisted, type Word } from './lexicon';

export interface Token {
  start: number;
  end: number;
  /** Folded. */
  text: string;
  word: Word;
}

/** A comma, colon or dash. */
export const PAUSE: Word = { role: 'join' };

/** Developers use English terms in every language, so English is the second place to look. */
export function lookUp(lexicon: Lexicon, text: string): Word {
  const english = englishLexicon();
  if (lexicon === english) return listed(english, text) ?? unlisted(text, true);
  const borrowed = listed(english, text);
  const travels = borrowed && (!borrowed.role || borrowed.role === 'filler' || borrowed.role === 'lead');
  return listed(lexicon, text) ?? (travels ? borrowed : unlisted(text, false));
}

/** Reading a property is several times faster when every word has the same ones. */
export function uniform(token: Token): Token {
  if (token.word === PAUSE) return token;
  const { role, action, term, inflected, unlisted, slot, isResult } = token.word;
  return { ...token, word: { role, action, term, inflected, unlisted, slot, isResult } };
}
