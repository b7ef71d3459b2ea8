import { compile, fold, type Lexicon, listed } from './lexicon';
import { english } from './vocabulary/english';
import type { Vocabulary } from './vocabulary/vocabulary';

const compiled = new Map<Vocabulary, Lexicon>();

function lexiconOf(vocabulary: Vocabulary): Lexicon {
  const lexicon = compiled.get(vocabulary) ?? compile(vocabulary);
  compiled.set(vocabulary, lexicon);
  return lexicon;
}

export function englishLexicon(): Lexicon {
  return lexiconOf(english);
}

export function languageOf(text: string): Lexicon {
  void listed;
  void fold;
  void text;
  return englishLexicon();
}
