import { type Frame, type Mood, readVerbFirst } from './frame';
import { languageOf } from './languages';
import type { Lexicon } from './lexicon';
import { matchJob } from './match-job';
import { ownProse } from './prose';
import { type Sentence, splitSentences, splitVerbFirst } from './split';
import { type Token, tokenize } from './tokens';
import { FIGURE_THINGS, LIGHT_ACTIONS, VAGUE_THINGS, WORDING_THINGS } from './vocabulary/concepts';

export type Topic = '' | 'wording' | 'figures';

/** One thing that a prompt asks for or says, in the form in which it is compared. */
export interface Clause {
  /** Its place among the prompt's clauses. */
  index: number;
  quote: string;
  /** What stood between the clause before and this one, when both are in one sentence. */
  glue: string;
  mood: Mood;
  /** The id of the common job that it asks for, or empty. */
  job: string;
  /** Whether it says little more than that job. */
  isClose: boolean;
  /** The verb's concept, after `!` if forbidden. Empty without a verb. */
  action: string;
  /** Concepts, stems and values, sorted and joined by spaces. `!` marks what is turned down. */
  terms: string;
  topic: Topic;
}

export interface ParsedClause {
  sentence: string;
  tokens: Token[];
  frame: Frame;
}

const MAX_TERMS = 12;
const MAX_QUOTE = 240;
/** In a long prompt the request stands at either end. The middle is specification, or a paste that went unnoticed. */
const OPENING_SENTENCES = 8;
const CLOSING_SENTENCES = 3;
const LONG_PROSE = 600;

export function parseSentence({ text, isQuestion }: Sentence, lexicon: Lexicon): ParsedClause[] {
  return splitVerbFirst(tokenize(text, lexicon)).map((tokens) => ({
    sentence: text,
    tokens,
    frame: readVerbFirst(tokens, lexicon.vocabulary, isQuestion),
  }));
}

function actionOf({ action, mood, negated }: Frame): string {
  if (!action) return mood === 'rule' ? 'use' : '';
  const isLight = mood === 'rule' && (LIGHT_ACTIONS.has(action) || (negated && /^(create|run|say)$/.test(action)));
  if (isLight) return 'use';
  return negated ? `!${action}` : action;
}

function termsOf(frame: Frame): string[] {
  const terms = new Set<string>();
  for (const token of [...frame.main, ...frame.tail]) {
    const term = token.word.term ?? token.word.action;
    if (!term || VAGUE_THINGS.has(term) || term === 'use' || terms.size === MAX_TERMS) continue;
    terms.add(frame.refused.has(token) ? `!${term}` : term);
  }
  return [...terms].sort();
}

function topicOf({ tokens, frame }: ParsedClause): Topic {
  if (frame.action === 'draw' || tokens.some(({ word }) => FIGURE_THINGS.has(word.term ?? ''))) return 'figures';
  const isAboutWords = frame.action === 'say' && frame.mood === 'rule';
  return isAboutWords || tokens.some(({ word }) => WORDING_THINGS.has(word.term ?? '')) ? 'wording' : '';
}

function spanOf(tokens: Token[]): [start: number, end: number] {
  const first = tokens.find(({ word }) => word.role !== 'filler' && word.role !== 'join');
  const last = tokens.findLast(({ word }) => word.role !== 'join');
  return [first?.start ?? 0, last?.end ?? 0];
}

function clausesOfSentence(sentence: Sentence, lexicon: Lexicon, isBuried: boolean, clauses: Clause[]): void {
  let previousEnd: number | undefined;
  for (const parsed of parseSentence(sentence, lexicon)) {
    const { frame } = parsed;
    const [start, end] = spanOf(parsed.tokens);
    const match = isBuried ? undefined : matchJob(frame);
    const terms = termsOf(frame);
    const isEmpty = !match && terms.length === 0 && (!frame.action || frame.main.length === 0);
    if (isEmpty || end - start > MAX_QUOTE) {
      previousEnd = undefined;
      continue;
    }
    clauses.push({
      index: clauses.length,
      quote: sentence.text.slice(start, end),
      glue: previousEnd === undefined ? '' : sentence.text.slice(previousEnd, start),
      mood: frame.mood,
      job: match?.job.id ?? '',
      isClose: match?.extra === 0,
      action: actionOf(frame),
      terms: terms.join(' '),
      topic: topicOf(parsed),
    });
    previousEnd = end;
  }
}

/** The clauses of a prompt that say anything. Acknowledgements, "fix it" and pasted text give none. */
export function clausesOf(prompt: string): Clause[] {
  const prose = ownProse(prompt);
  const lexicon = languageOf(prose);
  const sentences = splitSentences(prose);
  const clauses: Clause[] = [];
  sentences.forEach((sentence, at) => {
    const fromEnd = sentences.length - at;
    if (at >= OPENING_SENTENCES && fromEnd > CLOSING_SENTENCES) return;
    clausesOfSentence(sentence, lexicon, prose.length > LONG_PROSE && at > 1 && fromEnd > 2, clauses);
  });
  return clauses;
}
