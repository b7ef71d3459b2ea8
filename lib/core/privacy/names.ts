// Finds people's names by a list of given names and by the words around them. docs/privacy.md states the limits.
import { AMBIGUOUS_NAMES, GIVEN_NAMES, HEADING_WORDS, NOT_PEOPLE } from './given-names';
import { applyRules, type Rule } from './rule';

export const NAME = '[name]';
const CONTEXT_CHARS = 40;
const CODE_SPAN = /(`[^`\n]*`)/;

/** Capitalised words in a row that are no part of an identifier, a path or a file name. */
const WORD = /(?:O['’]|Ma?c)?\p{Lu}\p{Ll}{1,20}(?:-\p{Lu}\p{Ll}{1,20})?/u.source;
const CAPITALISED = new RegExp(
  `(?<![\\p{sc=Latin}\\w/\\\\@#$<-]|\\w\\.)${WORD}(?: (?:(?:van|von|de|da|del|bin) )?${WORD}){0,3}(?![\\p{sc=Latin}\\w/\\\\(=]|[.-]\\w)`,
  'gu',
);

const TITLE = /\b(?:mr|mrs|ms|mx|dr|prof|sr|sra|herr|frau|señora?)\.? $/i;
const RELATION =
  /\b(?:(?:my|our) (?:colleague|co-?worker|teammate|boss|manager|friend|wife|husband|partner|client|customer|designer),?|my name is|(?:signed-off|co-authored|reviewed|reported)-by:) $/i;
const ADDRESSED =
  /\b(?:ask|asked|tell|told|ping|cc:?|remind|thanks,?|thank|dear|(?:talk|talked|speak|spoke|meet|meeting|met) (?:to|with)|(?:assign|assigned|reply|forward)(?: it| this)? to|(?:reviewed|reported|requested) by|dile a|pregunta a|avisa a) $/i;
const CONTACTED =
  /\b(?:e-?mail|notify|invite|(?:review|feedback|approval|sign-off) from|(?:e-?mail|letter|invoice) (?:to|for|from)) $/i;
const OWNING = /^(?:['’]s (?:comments?|feedback|review|e-?mail|message|team)| know)\b/;
/** Where two capitalised words are more often a person than a product. */
const BEFORE_FULL_NAME = /\b(?:to|for|from|with|by|and|message|contact|call|add|assign|credit|a|para|an|à) $/i;
const SURNAME = /.{3}(?:s[eo]n|berg|stein|mann|ova?|sk[aiy]|enko|wicz|escu|oglu|poulos|ez)$/;
const NOUN_ENDING = /.{3}(?:[st]ions?|ments?|ness|ity|ings?|ics|ers|ures?)$/;
const SPEAKING = /^ (?:said|asked|told|thinks|wrote|mentioned|suggested|complained|prefers|dijo|pidió)\b/;

const plain = (word: string) =>
  word
    .normalize('NFD')
    .replace(/\p{M}|-.*/gu, '')
    .toLowerCase();
const isKnown = (word: string) => GIVEN_NAMES.has(plain(word));
const isThing = (word: string) => NOT_PEOPLE.has(plain(word)) || /.{3}bot$/.test(word);
const isCommonNoun = (word: string) => isThing(word) || HEADING_WORDS.has(plain(word)) || NOUN_ENDING.test(word);

function startsName(word: string, next: string | undefined, before: string, after: string): boolean {
  if (isKnown(word) || TITLE.test(before)) return true;
  if (isThing(word)) return false;
  if (RELATION.test(before) || ADDRESSED.test(before) || SPEAKING.test(after)) return true;
  if (isCommonNoun(word)) return false;
  if (CONTACTED.test(before) || OWNING.test(after)) return true;
  if (next !== undefined && !isCommonNoun(next) && (BEFORE_FULL_NAME.test(before) || SURNAME.test(next))) return true;
  // At the start of a sentence, "Mark Done" and "Will Next" are an order and a question.
  const isMidSentence = /[\p{Ll},] $/u.test(before);
  return AMBIGUOUS_NAMES.has(plain(word)) && isMidSentence && next !== undefined && !isThing(next);
}

function maskRun(run: string, offset: number, text: string): string {
  const words = run.split(' ');
  const after = text.slice(offset + run.length, offset + run.length + CONTEXT_CHARS);
  const result: string[] = [];
  let position = offset;
  for (const [place, word] of words.entries()) {
    const before = text.slice(Math.max(0, position - CONTEXT_CHARS), position);
    const next = words[place + 1];
    position += word.length + 1;
    if (result.at(-1) === NAME && !isThing(word)) continue; // A surname.
    // Whoever "said" something is named by the last two words at most.
    const maySpeak = place >= words.length - 2 && !isThing(next ?? word);
    result.push(startsName(word, next, before, maySpeak ? after : '') ? NAME : word);
  }
  return result.join(' ');
}

const RULES: Rule[] = [
  // People often type names in lower case.
  {
    pattern:
      /\b(ask|asked|tell|told|ping|cc|email|remind|thanks|with|from|for|to|by|and) ([a-z]{3,12})(?![\w/(=]|[.-]\w)/g,
    by: (match, cue, word) => (GIVEN_NAMES.has(word) ? `${cue} ${NAME}` : match),
  },
  {
    pattern: /(?<![\w./-])([a-z]{3,12})(?='s | (?:said|says|asked|wants|thinks)\b)/g,
    needs: /'s | (?:said|says|asked|wants|thinks)/,
    by: (word) => (GIVEN_NAMES.has(word) ? NAME : word),
  },
  // A bare @word may as well be a decorator, a package scope or a file.
  {
    pattern: /(\b(?:ask|ping|cc:?|tell|thanks|assign|tag|to|from|by) )?(?<!\w)@([A-Za-z][\w-]{1,38})(?![\w/(-]|\.\w)/gi,
    needs: /@/,
    by: (match, cue = '', handle = '') => {
      const isCued = cue !== '' && !/^(?:to|from|by) /i.test(cue) && !isThing(handle);
      return isCued || isKnown(handle.replace(/[_\d].*/, '')) ? cue + NAME : match;
    },
  },
  {
    pattern: /(?<![\p{sc=Han}\p{sc=Katakana}])(?![皆客])[\p{sc=Han}\p{sc=Katakana}ー]{2,6}(?=さん|くん|ちゃん)/gu,
    by: NAME,
  },
  { pattern: /[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑]\p{sc=Han}{0,2}(?=先生|女士|小姐|老师|经理)/gu, by: NAME },
  {
    pattern: /(?<!\p{sc=Hangul})[김이박최정강조윤장임한오서신권황안송]\p{sc=Hangul}{2}(?= ?(?:님|씨|대리|과장|팀장))/gu,
    by: NAME,
  },
];

const maskPart = (text: string) => applyRules(text.replace(CAPITALISED, maskRun), RULES);

/** The text with people's names replaced by `[name]`. Identifiers, paths, product names and a word in backticks stay. */
export function maskNames(text: string): string {
  if (!text.includes('`')) return maskPart(text);
  return text
    .split(CODE_SPAN)
    .map((part, place) => (place % 2 && !part.includes(' ') ? part : maskPart(part)))
    .join('');
}
