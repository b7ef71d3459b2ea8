import { compile, fold, type Lexicon, listed, type Word } from './lexicon';
import { chinese } from './vocabulary/chinese';
import { english } from './vocabulary/english';
import { french } from './vocabulary/french';
import { german } from './vocabulary/german';
import { italian } from './vocabulary/italian';
import { japanese } from './vocabulary/japanese';
import { korean } from './vocabulary/korean';
import { portuguese } from './vocabulary/portuguese';
import { russian } from './vocabulary/russian';
import { spanish } from './vocabulary/spanish';
import { unlistedLanguage } from './vocabulary/unlisted';
import type { Vocabulary } from './vocabulary/vocabulary';

const KANA = /[\u3041-\u30fa]/;
/** In order: Japanese has Chinese characters too. */
const BY_SCRIPT: [RegExp, Vocabulary][] = [
  [/[\uac00-\ud7af]/, korean],
  [KANA, japanese],
  [/[\u4e00-\u9fff]/, chinese],
  [/[\u0400-\u04ff]/, russian],
  [/[\u0370-\u03ff\u0530-\u0eff]/, unlistedLanguage],
];
const IN_LATIN_SCRIPT = [spanish, portuguese, french, german, italian];
export const VOCABULARIES = [english, ...IN_LATIN_SCRIPT, russian, chinese, japanese, korean];

const SAMPLE_LENGTH = 120;
const WORD = /[A-Za-z\u00c0-\u024f\u1e00-\u1eff'’]{2,}/g;
/** The stop words of a dozen languages together match many words by accident. */
const POOLED = 0.6;

const compiled = new Map<Vocabulary, Lexicon>();

export function lexiconOf(vocabulary: Vocabulary): Lexicon {
  let lexicon = compiled.get(vocabulary);
  if (!lexicon) {
    lexicon = compile(vocabulary);
    compiled.set(vocabulary, lexicon);
  }
  return lexicon;
}

let compiledEnglish: Lexicon | undefined;

export function englishLexicon(): Lexicon {
  compiledEnglish ??= lexiconOf(english);
  return compiledEnglish;
}

/** Every language borrows "commit", "test" and "ok", so only grammar and an opening verb speak for English. */
function isTellingOfEnglish(word: Word | undefined, at: number): boolean {
  return word?.role ? word.role !== 'filler' : word !== undefined && at === 0;
}

function isListedIn(lexicon: Lexicon, text: string): boolean {
  return listed(lexicon, text) !== undefined || lexicon.openings.has(text);
}

/** How far the words that only this language lists outnumber the signs of English. */
function evidenceFor(vocabulary: Vocabulary, sample: string[]): number {
  const lexicon = lexiconOf(vocabulary);
  let evidence = 0;
  sample.forEach((text, at) => {
    const inEnglish = listed(englishLexicon(), text);
    const isListed = isListedIn(lexicon, text);
    if (isListed && !inEnglish && !englishLexicon().openings.has(text))
      evidence += vocabulary === unlistedLanguage ? POOLED : 1;
    else if (!isListed && isTellingOfEnglish(inEnglish, at)) evidence--;
  });
  return evidence;
}

function latinLanguage(text: string): Vocabulary {
  const start = text.slice(0, SAMPLE_LENGTH);
  if (/\b(?:the|this|that|and|you|with|when|why|how|what|does|should|from)\b/i.test(start)) return english;
  const sample = (start.match(WORD) ?? []).map(fold);
  const strange = sample.filter((word) => !listed(englishLexicon(), word));
  if (strange.length === 0) return english;
  let best = { vocabulary: english, evidence: POOLED };
  for (const vocabulary of [...IN_LATIN_SCRIPT, unlistedLanguage]) {
    if (!strange.some((word) => isListedIn(lexiconOf(vocabulary), word))) continue;
    const evidence = evidenceFor(vocabulary, sample);
    if (evidence > best.evidence) best = { vocabulary, evidence };
  }
  const isForeign = /[\u00c0-\u024f]/.test(start) && strange.length * 2 > sample.length;
  return best.vocabulary === english && sample.length > 2 && isForeign ? unlistedLanguage : best.vocabulary;
}

/** The lexicon to read a text with. A quoted word in another script does not change it. */
export function languageOf(text: string, context = text): Lexicon {
  const unquoted = /[\u0370-\u1dff\u3000-\ud7af]/.test(text) ? text.replace(/`[^`]*`|"[^"]*"/g, '') : '';
  const byScript = unquoted ? BY_SCRIPT.find(([script]) => script.test(unquoted))?.[1] : undefined;
  // A short Japanese sentence may have Chinese characters only.
  if (byScript === chinese && KANA.test(context)) return lexiconOf(japanese);
  return lexiconOf(byScript ?? latinLanguage(text));
}
