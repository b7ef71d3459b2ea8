import { englishLexicon } from './languages';
import { fold, type Lexicon, listed, mistyped, unlisted, type Word } from './lexicon';
import { slotOf } from './slots';
import { splitUnspaced } from './unspaced';

export interface Token {
  start: number;
  end: number;
  /** Folded. */
  text: string;
  word: Word;
}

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
const PLAIN_WORD = /^[A-Z]?[a-z\u00c0-\u0dff\u1e00-\u1fff'’]*$/;
const PART = new RegExp(`[${LETTER}'’]+`, 'g');
const STARTS_WORD = new RegExp(`^[${LETTER}@#/.~<[]`);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const MAX_NAMED_WORDS = 4;
const MAX_REMEMBERED = 50_000;

export const PAUSE: Word = { role: 'join' };
const AND: Word = { role: 'join' };
const PASSAGE: Word = { slot: 'text' };

const remembered = new WeakMap<Lexicon, Map<string, Word>>();

/** Developers use English terms in every language, so English is the second place to look. */
function lookUp(lexicon: Lexicon, text: string): Word {
  const english = englishLexicon();
  if (lexicon === english) return listed(english, text) ?? mistyped(english, text) ?? unlisted(text, true);
  const borrowed = listed(english, text);
  return listed(lexicon, text) ?? (borrowed && !borrowed.role ? borrowed : unlisted(text, false));
}

function wordOf(lexicon: Lexicon, text: string): Word {
  let known = remembered.get(lexicon);
  if (!known || known.size > MAX_REMEMBERED) {
    known = new Map();
    remembered.set(lexicon, known);
  }
  let word = known.get(text);
  if (!word) {
    word = lookUp(lexicon, text);
    known.set(text, word);
  }
  return word;
}

function pushWord(tokens: Token[], lexicon: Lexicon, raw: string, start: number): void {
  const text = fold(raw);
  tokens.push({ start, end: start + raw.length, text, word: wordOf(lexicon, text) });
}

/** A command or a few quoted words name something, so none of them is the clause's verb or grammar. */
function pushNamed(tokens: Token[], lexicon: Lexicon, raw: string, start: number): void {
  const end = start + raw.length;
  const inner = raw.slice(1, -1);
  const parts = inner.split(' ').length > MAX_NAMED_WORDS ? [] : tokenize(inner, lexicon);
  const named = parts.filter(({ word }) => !word.role && word.action !== 'run');
  if (inner === 'any') tokens.push({ start, end, text: '', word: { term: 'anytype' } });
  else if (named.length === 0) tokens.push({ start, end, text: '', word: PASSAGE });
  for (const { text, word } of named) {
    const term = word.term ?? (word.slot ? undefined : text);
    tokens.push({ start, end, text: '', word: { term, slot: word.slot, inflected: true } });
  }
}

function joinPhrases(tokens: Token[], lexicon: Lexicon, withGrammar: boolean): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    let token = tokens[at];
    if (!token) break;
    let phrase = token.text;
    for (let next = at + 1; lexicon.openings.has(phrase); next++) {
      const last = tokens[next];
      if (!last) break;
      phrase += `_${last.text}`;
      const word = listed(lexicon, phrase);
      if (!word || (word.role && !withGrammar)) continue;
      token = { start: token.start, end: last.end, text: phrase, word };
      at = next;
    }
    joined.push(token);
  }
  return joined;
}

export function tokenize(sentence: string, lexicon: Lexicon): Token[] {
  const tokens: Token[] = [];
  for (const { 0: raw, index: start } of sentence.matchAll(TOKEN)) {
    const end = start + raw.length;
    if (PLAIN_WORD.test(raw)) pushWord(tokens, lexicon, raw, start);
    else if (/^[`"“「]/.test(raw)) pushNamed(tokens, lexicon, raw, start);
    else if (STARTS_UNSPACED.test(raw)) {
      for (const { offset, text, word } of splitUnspaced(raw, lexicon)) {
        tokens.push({ start: start + offset, end: start + offset + text.length, text, word });
      }
    } else if (!STARTS_WORD.test(raw)) tokens.push({ start, end, text: '', word: /[&+＆]/.test(raw) ? AND : PAUSE });
    else {
      const slot = slotOf(raw);
      if (slot) tokens.push({ start, end, text: '', word: slot });
      else for (const part of raw.matchAll(PART)) pushWord(tokens, lexicon, part[0], start + part.index);
    }
  }
  const joined = joinPhrases(tokens, lexicon, true);
  return lexicon === englishLexicon() ? joined : joinPhrases(joined, englishLexicon(), false);
}
