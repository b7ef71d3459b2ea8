import { isBan, isImperative } from './split';
import { PAUSE, type Token } from './tokens';
import type { Vocabulary } from './vocabulary/vocabulary';

/** A `rule` is meant to hold from now on; a `report` says that something fails. */
export type Mood = 'request' | 'rule' | 'report' | 'question' | 'statement';

/** A clause's grammar, as far as grouping needs it. */
export interface Frame {
  mood: Mood;
  negated: boolean;
  verb?: Token;
  action?: string;
  /** The word that names what is acted on. */
  object?: Token;
  /** The content words besides the verb, up to any reason or condition. */
  main: Token[];
  /** Those of the reason or condition. */
  tail: Token[];
  /** The content words that the clause turns down: "npm" in "use pnpm, not npm". */
  refused: Set<Token>;
  /** Where the clause proper starts, after "ok, can you". */
  start: number;
}

interface Opening {
  at: number;
  isAsked: boolean;
  isRule: boolean;
  negated: boolean;
  start?: number;
}

function readOpening(tokens: Token[]): Opening {
  const opening: Opening = { at: 0, isAsked: false, isRule: false, negated: false };
  for (; opening.at < tokens.length; opening.at++) {
    const token = tokens[opening.at];
    const next = tokens[opening.at + 1];
    const role = token?.word.role;
    // "No comments" forbids; "no, use tabs" and "no use tabs" only disagree.
    const isRefusal = token?.text === 'no' && next !== undefined && !next.word.role && next.word.term !== undefined;
    if (isBan(tokens, opening.at) || isRefusal || (role === 'not' && opening.isAsked)) {
      opening.negated = opening.isRule = true;
      opening.start ??= token?.start;
    } else if (role === 'always' || role === 'remind' || role === 'should') opening.isRule = true;
    else if (role === 'lead') opening.isAsked = true;
    else if (role === 'subject' && (next?.word.role === 'should' || isBan(tokens, opening.at + 1))) {
      if (token?.text !== 'you' && token?.text !== 'we') break;
    } else if (role !== 'filler' && role !== 'join' && token?.text !== 'no') break;
  }
  return opening;
}

/** A word in no list is a verb when it stands where only a verb can: "please reindex", "reindex the catalogue". */
function verbAt(tokens: Token[], opening: Opening): Token | undefined {
  const token = tokens[opening.at];
  if (!token || token.word.role || token.word.slot) return undefined;
  if (token.word.action) {
    const isGerund = (opening.isRule || opening.isAsked) && token.text.endsWith('ing');
    return isGerund || isImperative(tokens, opening.at) ? token : undefined;
  }
  if (token.word.inflected) return undefined;
  const takesObject = tokens[opening.at + 1]?.word.role === 'article';
  return takesObject || (opening.isAsked && token.word.unlisted) ? token : undefined;
}

/** The head of the first noun phrase. A number or ticket after it is a label: "PR 12". */
export function headOf(tokens: Token[], head: Vocabulary['head']): Token | undefined {
  const phrase: Token[] = [];
  for (const token of tokens) {
    if (!token.word.role) phrase.push(token);
    else if (phrase.length > 0 || token.word.role === 'tail' || token.text === 'it') break;
  }
  const named = phrase.filter(({ word }) => !word.slot && word.term !== 'fail' && word.term !== 'new');
  const candidates = named.length > 0 ? named : phrase.filter(({ word }) => word.term);
  return head === 'last' ? candidates.at(-1) : candidates[0];
}

function isPurpose(tokens: Token[], at: number): boolean {
  const next = tokens[at + 1]?.word;
  if (tokens[at]?.text === 'so') return next?.role === 'subject' || next?.role === 'article';
  return tokens[at]?.text === 'to' && next?.action !== undefined && !next.term && !next.inflected;
}

function sortWords(frame: Frame, tokens: Token[]): void {
  let inTail = false;
  let refusing = frame.negated;
  tokens.forEach((token, at) => {
    const { role } = token.word;
    if (!role) {
      (inTail ? frame.tail : frame.main).push(token);
      if (refusing) frame.refused.add(token);
    } else if (role === 'not' || role === 'contrast' || role === 'ban') refusing = true;
    else if (token.word === PAUSE) refusing = false;
    else if (role === 'tail' || isPurpose(tokens, at)) inTail ||= frame.main.length > 0 || frame.verb !== undefined;
  });
}

export function moodWithoutVerb(tokens: Token[], isQuestion: boolean): Mood {
  if (tokens.some(({ word }) => word.term === 'fail' || word.term === 'error')) return 'report';
  if (isQuestion || tokens[0]?.word.role === 'ask') return 'question';
  const instructs = tokens.some(({ word }) => word.role === 'should' || word.role === 'contrast');
  return instructs ? 'rule' : 'statement';
}

export function readVerbFirst(tokens: Token[], vocabulary: Vocabulary, isQuestion: boolean): Frame {
  const opening = readOpening(tokens);
  const verb = verbAt(tokens, opening);
  const rest = tokens.slice(verb ? opening.at + 1 : opening.at);
  const frame: Frame = {
    mood: verb || opening.isAsked ? 'request' : moodWithoutVerb(rest, isQuestion),
    negated: opening.negated,
    verb,
    action: verb?.word.action ?? verb?.word.term,
    object: headOf(rest, vocabulary.head),
    main: [],
    tail: [],
    refused: new Set(),
    start: opening.start ?? tokens[opening.at]?.start ?? 0,
  };
  sortWords(frame, rest);
  const choosesOne = frame.action === 'use' && frame.refused.size > 0;
  const isStanding = verb !== undefined && rest.some(({ word }) => word.role === 'always');
  if (opening.isRule || choosesOne || isStanding) frame.mood = 'rule';
  return frame;
}
