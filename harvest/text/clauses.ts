import { asksNothing, isNarration } from './asks-nothing';
import type { Frame, Mood } from './frame';
import { languageOf } from './languages';
import { matchJob } from './match-job';
import { type ParsedClause, parseSentence } from './parse';
import { ownProse } from './prose';
import { splitSentences } from './split';
import { hasRole, type Token } from './tokens';
import { namesFigure, saysWhichFigure, type Topic, topicOf } from './topic';
import { ANY_OBJECT_ACTIONS, LIGHT_ACTIONS, VAGUE_THINGS } from './vocabulary/concepts';

/** One thing that a prompt asks for or says, in the form in which it is compared. */
export interface Clause {
  /** Its place among the prompt's clauses. */
  index: number;
  quote: string;
  /** What to put between the clause before and this one when both are quoted. */
  separator: string;
  mood: Mood;
  /** The id of the common job that it asks for, or empty. */
  job: string;
  /** Whether it says nothing but that job. */
  isClose: boolean;
  /** The verb's concept, after `!` if forbidden. Empty without a verb. */
  action: string;
  /** Concepts, stems and values, sorted. `!` marks what is turned down. */
  terms: readonly string[];
  /** The term that is acted on, or empty. */
  object: string;
  /** The last thing that a request names: often its tool or destination. */
  means: string;
  topic: Topic;
}

interface Reading {
  /** In a long prompt, away from both ends. */
  isBuried: boolean;
  isAlone: boolean;
  aboutFigure: boolean;
  /** The indexes of clauses that ask nothing. They keep their place, since the ids of signals are made of it. */
  leftOut: Set<number>;
}

const MAX_TERMS = 12;
const MAX_QUOTE = 240;
/** In a long prompt the request stands at either end. The middle is specification, or a paste that went unnoticed. */
const OPENING_SENTENCES = 8;
const CLOSING_SENTENCES = 3;
const LONG_PROSE = 600;
const MAX_FOLLOW_UP = 40;
const MIN_FRAGMENT = 4;
const QUALIFYING = /^(?:but )?(?:only|just the|except|without|as an?|against) /i;

function actionOf({ action, mood, negated }: Frame): string {
  if (!action) return mood === 'rule' ? 'use' : mood === 'wish' ? 'make' : '';
  const isLight =
    LIGHT_ACTIONS.has(action) || action === 'say' || (negated && (action === 'create' || action === 'run'));
  if ((mood === 'rule' || negated) && isLight) return 'use';
  return negated ? `!${action}` : action;
}

function termOf(token: Token, frame: Frame, topic: Topic): string {
  const term = token.word.term ?? token.word.action;
  if (!term || VAGUE_THINGS.has(term) || term === 'use' || term === 'run') return '';
  // Every instruction on figures names one, so that word cannot make two of them the same.
  if (topic === 'figures' && (term === 'diagram' || term === 'image')) return '';
  return frame.refused.includes(token) ? `!${term}` : term;
}

/** Keeps `terms` sorted. For so few, this is several times quicker than sorting them afterwards. */
function addTerm(terms: string[], term: string): void {
  if (!term || terms.length >= MAX_TERMS || terms.includes(term)) return;
  let at = terms.length;
  for (; at > 0 && (terms[at - 1] ?? '') > term; at--) terms[at] = terms[at - 1] ?? '';
  terms[at] = term;
}

function termsOf(frame: Frame, topic: Topic): string[] {
  const terms: string[] = [];
  // A condition of one word, such as "when finished", does not make a different request.
  const hasDetail = frame.tail.length > (frame.action && frame.main.length > 0 ? 1 : 0);
  for (const token of hasDetail ? frame.main.concat(frame.tail) : frame.main) {
    if (topic !== 'figures' || !saysWhichFigure(token, frame)) addTerm(terms, termOf(token, frame, topic));
  }
  return terms;
}

/** A heading or label, such as "Medium severity": a few words with no grammar. */
function isFragment({ tokens, frame }: ParsedClause): boolean {
  if (frame.mood === 'rule' || tokens.some(({ word }) => word.role)) return false;
  return frame.verb ? frame.verb.word.unlisted === true && tokens.length < 3 : tokens.length < MIN_FRAGMENT;
}

function spanOf(sentence: string, tokens: Token[]): [start: number, end: number] {
  const first = tokens.find(({ word }) => word.role !== 'filler' && word.role !== 'join');
  const last = tokens.findLast(({ word }) => word.role !== 'join');
  const end = last?.end ?? 0;
  return [first?.start ?? 0, sentence.charAt(end) === ')' ? end + 1 : end];
}

function meansOf(frame: Frame, topic: Topic): string {
  if (!frame.action) return '';
  let last: Token | undefined;
  for (const token of frame.main) {
    if (!token.word.term || VAGUE_THINGS.has(token.word.term)) continue;
    last = token;
    if (token === frame.destination) break;
  }
  const next = last && frame.main[frame.main.indexOf(last) + 1];
  // In "the billing tests" the word only says which tests.
  const isModifier = last && next?.word.term !== undefined && next.start - last.end <= 1 && frame.action !== 'ask';
  return last && !isModifier ? termOf(last, frame, topic) : '';
}

/** "Does it need tests?" asks for them. */
function asIfAsked({ tokens, frame }: ParsedClause): Frame {
  const asksIfNeeded = frame.mood === 'question' && !frame.verb && tokens.some(({ text }) => text === 'need');
  return asksIfNeeded
    ? { ...frame, mood: 'request', action: 'create', object: frame.main.find(({ text }) => text !== 'need') }
    : frame;
}

function separatorOf(sentence: string, previousEnd: number | undefined, start: number, isFirst: boolean): string {
  if (previousEnd !== undefined) return sentence.slice(previousEnd, start);
  if (!isFirst) return ' … ';
  return /[\u3040-\u9fff]/.test(sentence) ? '。' : '. ';
}

/** "Only the fast ones" and "as a draft" narrow the request in the sentence before. */
function isQualifier(sentence: string, parts: ParsedClause[]): boolean {
  if (sentence.length >= MAX_FOLLOW_UP || !QUALIFYING.test(sentence)) return false;
  return parts.every(({ frame, tokens }) => !frame.verb && !hasRole(tokens, 'subject'));
}

function addClauses(clauses: Clause[], sentence: string, parts: ParsedClause[], reading: Reading): void {
  let previousEnd: number | undefined;
  for (const parsed of parts) {
    const { frame } = parsed;
    const [start, end] = spanOf(sentence, parsed.tokens);
    const match = reading.isBuried ? undefined : matchJob(asIfAsked(parsed));
    const topic = topicOf(sentence, parsed, reading.aboutFigure);
    const terms = termsOf(frame, topic);
    const saysNothing = terms.length === 0 && (!frame.action || frame.main.length === 0);
    const previous = previousEnd === undefined ? undefined : clauses.at(-1);
    // "And fix what fails" means nothing alone, but is part of the request before it.
    if (previous && !match && terms.length === 0 && frame.action && end - start < MAX_FOLLOW_UP) {
      previous.quote += sentence.slice(previousEnd, end);
      previousEnd = end;
      continue;
    }
    const isIdle = saysNothing || isNarration(parsed) || (!reading.isAlone && isFragment(parsed));
    if (end - start > MAX_QUOTE || (isIdle && !match)) {
      previousEnd = undefined;
      continue;
    }
    clauses.push({
      index: clauses.length,
      quote: sentence.slice(start, end),
      separator: separatorOf(sentence, previousEnd, start, parsed === parts[0]),
      mood: frame.mood,
      job: match?.job.id ?? '',
      isClose: match?.extra === 0,
      action: actionOf(frame),
      terms,
      object:
        frame.object && frame.mood === 'request' && !frame.object.word.slot ? termOf(frame.object, frame, topic) : '',
      means: meansOf(frame, topic),
      topic,
    });
    if (asksNothing(parsed, sentence)) reading.leftOut.add(clauses.length - 1);
    previousEnd = end;
  }
}

/** The clauses of a prompt that say anything. Acknowledgements, "fix it" and pasted text give none. */
export function clausesOf(prompt: string): Clause[] {
  const prose = ownProse(prompt);
  const sentences = splitSentences(prose);
  const middle = sentences.length - OPENING_SENTENCES - CLOSING_SENTENCES;
  if (middle > 0) sentences.splice(OPENING_SENTENCES, middle);
  const clauses: Clause[] = [];
  const leftOut = new Set<number>();
  let aboutFigure = false;
  sentences.forEach((sentence, at) => {
    const parts = parseSentence(sentence, languageOf(sentence.text, prose));
    aboutFigure ||= parts.some((part) => namesFigure(part, sentence.text));
    const last = clauses.at(-1);
    if (last?.mood === 'request' && isQualifier(sentence.text, parts) && sentences[at - 1]?.text.endsWith(last.quote)) {
      last.quote += `. ${sentence.text}`;
      return;
    }
    const isBuried = prose.length > LONG_PROSE && at > 1 && sentences.length - at > 2;
    addClauses(clauses, sentence.text, parts, { isBuried, isAlone: sentences.length === 1, aboutFigure, leftOut });
  });
  const kept = clauses.filter(({ index }) => !leftOut.has(index));
  // In a prompt about something else, a bare "review" or "publish" is said of that.
  if (kept.some(({ job }) => !job)) {
    for (const clause of kept) if (clause.terms.length === 0 && ANY_OBJECT_ACTIONS.has(clause.action)) clause.job = '';
  }
  return kept;
}
