import { englishLexicon } from './languages';
import { type Lexicon, listed, unlisted, type Word, wordOf } from './lexicon';
import type { Role } from './vocabulary/vocabulary';

export interface Token {
  start: number;
  end: number;
  /** Folded. */
  text: string;
  word: Word;
}

/** A comma, colon or dash. */
export const PAUSE = wordOf({ role: 'join' });

/** Developers use English terms in every language, so English is the second place to look. */
export function lookUp(lexicon: Lexicon, text: string): Word {
  const english = englishLexicon();
  if (lexicon === english) return listed(english, text) ?? unlisted(text, true);
  const borrowed = listed(english, text);
  const travels = borrowed && (!borrowed.role || borrowed.role === 'filler' || borrowed.role === 'lead');
  return listed(lexicon, text) ?? (travels ? borrowed : unlisted(text, false));
}

export function hasRole(tokens: readonly Token[], role: Role): boolean {
  for (const { word } of tokens) if (word.role === role) return true;
  return false;
}

export function hasAnyRole(tokens: readonly Token[], ...roles: Role[]): boolean {
  return roles.some((role) => hasRole(tokens, role));
}
