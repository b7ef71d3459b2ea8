import { interned, remembering } from '@/lib/base/remember';
import { inContext } from './context';
import { englishLexicon } from './languages';
import { fold, type Lexicon, respelled, type Word, wordOf } from './lexicon';
import { slotOf } from './slots';
import { lookUp, PAUSE, type Token } from './tokens';
import { splitUnspaced } from './unspaced';

const LETTER = '\\w\\u00c0-\\u0dff\\u1e00-\\u1fff';
const UNSPACED = '\\u0e00-\\u0eff\\u3005\\u3040-\\u30fa\\u30fc-\\u9fff\\uac00-\\ud7af';
const TOKEN = new RegExp(
  [
    '`[^`]+`|"[^"]+"|“[^”]+”|「[^」]+」',
    'https?://[!-~]*[\\w/]',
    '<[a-z]+>|\\[[\\w :-]+\\]',
    `(?:[@#/]|[.~]+/?(?=[a-z]+[/.]))?[${LETTER}]+(?:(?:['’./\\\\:@-]|/\\.)[${LETTER}]+)*`,
    `[${UNSPACED}]+`,
    '[,:&+(，、：＆（→]|->|\\s[-–—]\\s',
  ].join('|'),
  'g',
);
const PART = new RegExp(`[${LETTER}'’]+`, 'g');
const STARTS_WORD = new RegExp(`^[${LETTER}@#/.~<[]`);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const PRODUCT_NAME = /^[A-Z][a-z]+[A-Z][a-z]+$/;
const MAX_NAMED_WORDS = 4;
/** Only these make a token with a space in it. */
const SPANS_SPACES = /[`"“「[]|\s[-–—]\s/;

const AND: Word = { role: 'join' };
const PASSAGE: Word = { slot: 'text' };

/** For each language, the tokens in a piece of a sentence. The same few thousand make up nearly all that anyone types. */
const pieceReaders = new Map<Lexicon, (piece: string) => Token[]>();

/** `matchAll` would compile a copy of the pattern for each text. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

function wordToken(lexicon: Lexicon, raw: string, start: number): Token {
  const text = lexicon === englishLexicon() ? respelled(lexicon, fold(raw)) : fold(raw);
  return { start, end: start + raw.length, text, word: lookUp(lexicon, text) };
}

/** A command or a few quoted words name something, so none of them is the clause's verb or grammar. */
function namedWords(lexicon: Lexicon, inner: string): Word[] {
  if (inner === 'any') return [{ term: 'anytype' }];
  const parts = inner.split(' ').length > MAX_NAMED_WORDS ? [] : tokenize(inner, lexicon);
  const named = parts
    .filter(({ word }) => !word.role && word.action !== 'run')
    .map(({ text, word: { term, slot } }) => ({ term: term ?? (slot ? undefined : text), slot, inflected: true }));
  if (named.length > 0) return named;
  // Small words are named too: `don't say "simply"`.
  return parts.length > 0 ? [{ term: parts.map(({ text }) => text).join('-'), inflected: true }] : [PASSAGE];
}

/** The tokens in one match of `TOKEN`, placed relative to its start. */
function read(lexicon: Lexicon, raw: string): Token[] {
  const whole = (word: Word): Token => ({ start: 0, end: raw.length, text: '', word });
  if (/^[`"“「]/.test(raw)) return namedWords(lexicon, raw.slice(1, -1)).map(whole);
  if (STARTS_UNSPACED.test(raw)) return splitUnspaced(raw, lexicon);
  if (!STARTS_WORD.test(raw)) return [whole(/[&+＆]/.test(raw) ? AND : PAUSE)];
  if (PRODUCT_NAME.test(raw)) {
    // People type "TestFlight" and "testflight" alike.
    const token = wordToken(lexicon, raw, 0);
    return [token.word.unlisted ? { ...token, word: { ...token.word, slot: 'name' } } : token];
  }
  const slot = slotOf(raw);
  return slot ? [whole(slot)] : matchesIn(raw, PART).map((part) => wordToken(lexicon, part[0], part.index));
}

function readPiece(lexicon: Lexicon, piece: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: raw, index } of matchesIn(piece, TOKEN)) {
    for (const { start, end, text, word } of read(lexicon, raw)) {
      const uniform = word === PAUSE ? word : wordOf(word);
      tokens.push({ start: index + start, end: index + end, text: text && interned(text), word: uniform });
    }
  }
  return tokens;
}

function place(tokens: Token[], piece: Token[], offset: number): void {
  for (const { start, end, text, word } of piece) tokens.push({ start: offset + start, end: offset + end, text, word });
}

export function tokenize(sentence: string, lexicon: Lexicon): Token[] {
  let tokensIn = pieceReaders.get(lexicon);
  if (!tokensIn) {
    tokensIn = remembering((piece) => readPiece(lexicon, piece));
    pieceReaders.set(lexicon, tokensIn);
  }
  const tokens: Token[] = [];
  if (SPANS_SPACES.test(sentence)) {
    for (const match of matchesIn(sentence, TOKEN)) place(tokens, tokensIn(match[0]), match.index);
  } else {
    let offset = 0;
    for (const piece of sentence.split(' ')) {
      place(tokens, tokensIn(piece), offset);
      offset += piece.length + 1;
    }
  }
  return inContext(tokens, lexicon);
}
