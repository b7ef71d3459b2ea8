import type { Frame } from './frame';
import type { Lexicon } from './lexicon';
import type { Sentence } from './split';
import { tokenize } from './tokenize';
import type { Token } from './tokens';
import { readVerbFirst, splitVerbFirst } from './verb-first';
import { readVerbFree, splitVerbFree } from './verb-free';
import { readVerbLast, splitVerbLast } from './verb-last';

export interface ParsedClause {
  tokens: Token[];
  frame: Frame;
}

const GRAMMARS = {
  first: { split: splitVerbFirst, read: readVerbFirst },
  free: { split: splitVerbFree, read: readVerbFree },
  last: { split: splitVerbLast, read: readVerbLast },
};

export function parseSentence({ text, isQuestion }: Sentence, lexicon: Lexicon): ParsedClause[] {
  const { split, read } = GRAMMARS[lexicon.vocabulary.verb];
  return split(tokenize(text, lexicon)).map((tokens) => ({
    tokens,
    frame: read(tokens, isQuestion, lexicon.vocabulary),
  }));
}
