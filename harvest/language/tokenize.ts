import { inContext } from './context';
import { englishLexicon } from './languages';
import { fold, type Lexicon, respelled, type Word } from './lexicon';
import { slotOf } from './slots';
import { lookUp, PAUSE, type Token, uniform } from './tokens';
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
const MAX_REMEMBERED = 50_000;

const AND: Word = { role: 'join' };
const PASSAGE: Word = { slot: 'text' };

/** What each token seen so far came down to. The same few thousand make up nearly all that anyone types. */
const remembered = new Map<Lexicon, Map<string, Token[]>>();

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
  return slot ? [whole(slot)] : Array.from(raw.matchAll(PART), (part) => wordToken(lexicon, part[0], part.index));
}

export function tokenize(sentence: string, lexicon: Lexicon): Token[] {
  const known = remembered.get(lexicon) ?? new Map<string, Token[]>();
  if (known.size === 0) remembered.set(lexicon, known);
  if (known.size > MAX_REMEMBERED) known.clear();
  const tokens: Token[] = [];
  let offset = 0;
  for (const raw of sentence.match(TOKEN) ?? []) {
    offset = sentence.indexOf(raw, offset);
    let parts = known.get(raw);
    if (!parts) {
      parts = read(lexicon, raw).map(uniform);
      known.set(raw, parts);
    }
    for (const { start, end, text, word } of parts)
      tokens.push({ start: offset + start, end: offset + end, text, word });
    offset += raw.length;
  }
  return inContext(tokens, lexicon);
}
