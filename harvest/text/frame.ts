import { hasRole, PAUSE, type Token } from './tokens';

/** A `rule` is meant to hold from now on; a `wish` says how something should be; a `report` says that it fails. */
export type Mood = 'request' | 'rule' | 'wish' | 'report' | 'question' | 'statement';

/** A clause's grammar, as far as grouping needs it. */
export interface Frame {
  mood: Mood;
  negated: boolean;
  verb?: Token;
  action?: string;
  /** The word that names what is acted on. */
  object?: Token;
  /** The word after "into" or "to". */
  destination?: Token;
  /** The content words besides the verb, up to any reason or condition. */
  main: Token[];
  /** Those of the reason or condition. */
  tail: Token[];
  /** The content words that the clause turns down: "npm" in "use pnpm, not npm". */
  refused: Token[];
  /** Where the clause proper starts, after "ok, can you". */
  start: number;
}

const TOWARDS = new Set(['into', 'onto', 'to', 'a', 'hacia', 'para', 'dans', 'vers', 'в', '到']);

export function blankFrame(mood: Mood, negated: boolean, verb: Token | undefined, start: number): Frame {
  const action = verb?.word.action ?? verb?.word.term;
  return {
    mood,
    negated,
    verb,
    action,
    object: undefined,
    destination: undefined,
    main: [],
    tail: [],
    refused: [],
    start,
  };
}

function isPurpose(tokens: Token[], at: number): boolean {
  const next = tokens[at + 1]?.word;
  if (tokens[at]?.text === 'so') return next?.role === 'subject' || next?.role === 'article';
  return tokens[at]?.text === 'to' && next?.action !== undefined && !next.term && !next.inflected;
}

/** Files each content word under the main part or the tail, and notes which are turned down. */
export function sortWords(frame: Frame, tokens: Token[]): void {
  let inTail = false;
  let refusing = frame.negated;
  let previous = '';
  let at = 0;
  for (const token of tokens) {
    const { role } = token.word;
    if (!role) {
      (inTail ? frame.tail : frame.main).push(token);
      if (TOWARDS.has(previous)) frame.destination ??= token;
      if (refusing) frame.refused.push(token);
    } else if (role === 'not' || role === 'contrast' || role === 'ban') refusing = true;
    else if (token.word === PAUSE) refusing = false;
    else if (role === 'tail' || isPurpose(tokens, at)) inTail ||= frame.main.length > 0 || frame.verb !== undefined;
    previous = token.text;
    at++;
  }
}

export function moodWithoutVerb(tokens: Token[], isQuestion: boolean): Mood {
  if (tokens.some(({ word }) => word.term === 'fail' || word.term === 'error')) return 'report';
  if (isQuestion || tokens[0]?.word.role === 'ask') return 'question';
  // "Code always in English" instructs, where "the cache is always warm" describes.
  const isStanding = hasRole(tokens, 'always') && !hasRole(tokens, 'subject');
  return isStanding || hasRole(tokens, 'should') || hasRole(tokens, 'contrast') ? 'wish' : 'statement';
}
