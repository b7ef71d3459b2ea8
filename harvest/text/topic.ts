import { PROGRAMS } from '@/lib/base/shell/programs';
import type { Frame } from './frame';
import type { ParsedClause } from './parse';
import type { Token } from './tokens';
import { FIGURE_STYLES, FIGURE_THINGS, SOFTWARE_THINGS, STYLING_ACTIONS, WORDING_THINGS } from './vocabulary/concepts';

/** What an instruction is about, when it is not about code. */
export type Topic = '' | 'wording' | 'figures';

/** With these, what is turned down in quotation marks is a word: `write "sign in", not "login"`. */
const QUOTING_ACTIONS = new Set(['use', 'create', 'explain']);
/** A flag, a name such as `useEffect`, `snake_case` or `console.log`, or a program. */
const CODE = new RegExp(
  String.raw`(?:^| )--?\w|^[a-z]{2,}[A-Z][a-z]|\w_\w|^[a-z]{2,}\.\w\w|\(\)|^(?:${PROGRAMS}|git)\b`,
);
/** "The Helm chart" and "the base image" are no figures. */
const SOFTWARE_KINDS = new Set(['helm', 'base']);
/** Beside these, "images" or "chart" is only what they are called. */
const CONTAINERS = /^(?:folder|dir|director(?:y|ie)|feature|module|package|branch)s?$/;

function names(tokens: Token[], concepts: ReadonlySet<string>): boolean {
  return tokens.some(({ word }) => word.term !== undefined && concepts.has(word.term));
}

/** Only English words tell: in Chinese, a tag and a label are one word. */
function isSoftwarePart({ text, word }: Token): boolean {
  return /^[a-z]/.test(text) && SOFTWARE_THINGS.has(word.term ?? word.action ?? '');
}

/** Whether a clause speaks of a figure itself. "The chart service", "the image tag" and "the Docker image" are none. */
export function namesFigure({ tokens, frame }: ParsedClause, sentence: string): boolean {
  if (frame.action === 'draw') return true;
  const isStyled = names(tokens, FIGURE_STYLES);
  if (!isStyled && tokens.some(({ text }) => CONTAINERS.test(text))) return false;
  return tokens.some(({ word, text, end }, at) => {
    if (word.term === undefined || !FIGURE_THINGS.has(word.term)) return false;
    // In quotation marks or before a slash it is a name. Most graphs are data.
    if (text === '' || sentence.charAt(end) === '/' || (text.startsWith('graph') && !isStyled)) return false;
    const [before, next] = [tokens[at - 1], tokens[at + 1]];
    if (before?.word.term === 'container' || SOFTWARE_KINDS.has(before?.text ?? '')) return false;
    const isDescribed = frame.action === 'make' || frame.action === 'keep';
    if (!next || isDescribed) return true;
    const isObject = next.word.term !== undefined && !next.word.role && frame.object?.word === next.word;
    return !(isObject && next.word.unlisted) && !isSoftwarePart(next);
  });
}

/** Whether a clause turns down words in quotation marks. What looks like code is no wording. */
function refusesQuotedWords(sentence: string, { action = 'use', refused }: Frame): boolean {
  if (!QUOTING_ACTIONS.has(action)) return false;
  return refused.some(
    ({ start, end }) => /["“「]/.test(sentence.charAt(start)) && !CODE.test(sentence.slice(start + 1, end - 1)),
  );
}

/** `aboutFigure` says that the prompt has named one, so that "use bigger labels" is about it too. */
export function topicOf(sentence: string, clause: ParsedClause, aboutFigure: boolean): Topic {
  const { tokens, frame } = clause;
  if (frame.mood === 'question' || frame.mood === 'report') return '';
  if (frame.action && frame.mood !== 'rule' && !STYLING_ACTIONS.has(frame.action)) return '';
  if (aboutFigure && (namesFigure(clause, sentence) || names(tokens, FIGURE_STYLES))) return 'figures';
  const choosesWords = frame.action === 'say' && (frame.mood === 'rule' || frame.refused.length > 0);
  return choosesWords || refusesQuotedWords(sentence, frame) || names(tokens, WORDING_THINGS) ? 'wording' : '';
}

/** In "make the hero image wider", "hero" is no part of the direction. In "draw the sequence diagram" it is the point. */
export function saysWhichFigure(token: Token, { action, main }: Frame): boolean {
  if (!token.word.unlisted || action === 'create' || action === 'draw') return false;
  const next = main[main.indexOf(token) + 1];
  return next !== undefined && next.start - token.end <= 1 && FIGURE_THINGS.has(next.word.term ?? '');
}
