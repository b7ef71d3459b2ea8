import { blankFrame, type Frame, moodWithoutVerb, sortWords } from './frame';
import { wordOf } from './lexicon';
import { opensResult, withoutAsking } from './results';
import { hasRole, PAUSE, type Token } from './tokens';
import type { Role, Vocabulary } from './vocabulary/vocabulary';

/** Words that only a verb is followed by. */
const DEFINITE = new Set(['the', 'it', 'them', 'el', 'la', 'los', 'las', 'le', 'les', 'os']);
const STATING = new Set<Role | undefined>(['subject', 'should', 'not', 'always', 'contrast']);
const NARRATORS = new Set(['i', 'we', 'he', 'she', 'they']);
const OPENS_INSTRUCTION = new Set(['lead', 'ban', 'always', 'remind']);

/** Whether the word at `at` gives an order. In "lint fails" and "build is red" it names a thing. */
function isImperative(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.word;
  if (!word?.action || word.inflected) return false;
  if (!word.term) return true;
  const next = tokens[at + 1];
  if (next?.word.role === 'subject' || next?.word.role === 'should') return false;
  if (next?.word.role === 'not' && next.text.endsWith('t') && next.text !== 'without') return false;
  const reportsTrouble = next?.word.term === 'fail' || next?.word.term === 'error' || next?.word.term === 'comment';
  return !reportsTrouble || word.action === 'fix';
}

/** "Stop" forbids only before a gerund: "stop adding", but "stop the server". */
function isBan(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  // The Spanish "no" before a comma only disagrees.
  if (token?.text === 'no' && tokens[at + 1]?.word === PAUSE) return false;
  return token?.word.role === 'ban' || (token?.text === 'stop' && Boolean(tokens[at + 1]?.text.endsWith('ing')));
}

function startsClause(tokens: Token[], from: number, afterPause: boolean): boolean {
  let at = from;
  while (tokens[at]?.word.role === 'filler' || tokens[at]?.word.role === 'join') at++;
  const role = tokens[at]?.word.role;
  if (opensResult(tokens, at)) return true;
  if (!role)
    return (
      isImperative(tokens, at) ||
      (!tokens[at]?.word.slot && !tokens[at]?.word.inflected && DEFINITE.has(tokens[at + 1]?.text ?? ''))
    );
  if (tokens[at]?.text === 'which') return false;
  return OPENS_INSTRUCTION.has(role) || role === 'should' || (afterPause && (role === 'subject' || role === 'ask'));
}

/**
 * Whether the verb after `join` belongs to the clause so far: "don't commit or push" forbids both, and "when I commit
 * and push" asks for neither.
 */
function carriesOver(clause: Token[], [join, next, afterNext]: Token[]): boolean {
  if (!join || next?.word.role) return false;
  const isNarrated = clause.some(({ text }) => NARRATORS.has(text));
  // In "I want a form with name, tag and export fields" the verbs are items of a list.
  const isListed = afterNext !== undefined && (!afterNext.word.role || afterNext.word.role === 'join');
  if (isListed && isNarrated && clause.some(({ text }) => text === 'with')) return true;
  if (join.word === PAUSE) return false;
  const followsVerb = clause.at(-1)?.word.action !== undefined;
  if (clause.some((_, at) => isBan(clause, at))) return join.text === 'or' || followsVerb;
  return followsVerb && join.text === 'and' && isNarrated;
}

/** Cuts a verb-first sentence wherever a new request starts. "Lint and tests" stays whole. */
export function splitVerbFirst(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [];
  let start = 0;
  let at = 0;
  let hasContent = false;
  for (const { word } of tokens) {
    const { role } = word;
    // "Because I need to rebuild the image" gives a reason, and asks for nothing.
    const isReason = role === 'lead' && tokens[at - 1]?.text === 'because';
    const mayBreak = hasContent && !isReason && (role === 'join' || role === 'lead' || role === 'remind');
    if (mayBreak && startsClause(tokens, at + 1, word === PAUSE)) {
      const clause = tokens.slice(start, at);
      if (role !== 'join' || !carriesOver(clause, tokens.slice(at, at + 3))) {
        clauses.push(clause);
        start = at;
        hasContent = false;
      }
    }
    hasContent ||= !role || role === 'subject';
    at++;
  }
  clauses.push(start === 0 ? tokens : tokens.slice(start));
  return clauses;
}

interface Opening {
  at: number;
  isAsked: boolean;
  isRule: boolean;
  negated: boolean;
  start: number | undefined;
}

function readOpening(tokens: Token[]): Opening {
  const opening: Opening = { at: 0, isAsked: false, isRule: false, negated: false, start: undefined };
  for (; opening.at < tokens.length; opening.at++) {
    const token = tokens[opening.at];
    const next = tokens[opening.at + 1];
    const role = token?.word.role;
    // "No comments" forbids; "no, use tabs" and "no use tabs" only disagree.
    const isRefusal =
      token?.text === 'no' && role === 'not' && next !== undefined && !next.word.role && next.word.term !== undefined;
    if (isBan(tokens, opening.at) || isRefusal || (role === 'not' && opening.isAsked)) {
      opening.negated = opening.isRule = true;
      opening.start ??= token?.start;
    } else if (role === 'always' || role === 'remind' || role === 'should') {
      opening.isRule = true;
      if (role === 'always' && !/^re|mind$/.test(token?.text ?? '')) opening.start ??= token?.start;
    } else if (role === 'lead') opening.isAsked = true;
    else if (role === 'subject' && (next?.word.role === 'should' || isBan(tokens, opening.at + 1))) {
      if (token?.text !== 'you' && token?.text !== 'we') break;
    } else if (role !== 'filler' && role !== 'join' && token?.text !== 'no') break;
  }
  return opening;
}

function makesStatement({ word }: Token): boolean {
  return STATING.has(word.role) || word.term === 'fail' || word.term === 'error';
}

/** A word in no list is a verb when it stands where only a verb can: "please reindex", "reindex the catalogue". */
function verbAt(tokens: Token[], opening: Opening): Token | undefined {
  const token = tokens[opening.at];
  // "Have the linter check it" asks the linter.
  const delegates = token?.text === 'have' || token?.text === 'let';
  if (delegates && tokens[opening.at + 1]?.word.unlisted && tokens[opening.at + 2]?.word.action) {
    return { ...token, word: wordOf({ action: 'ask' }) };
  }
  if (!token || token.word.role || token.word.slot) return undefined;
  if (token.word.action) {
    const isGerund = (opening.isRule || opening.isAsked) && token.text.endsWith('ing');
    return isGerund || isImperative(tokens, opening.at) ? token : undefined;
  }
  if (token.word.inflected) return undefined;
  const takesObject = tokens[opening.at + 1]?.word.role === 'article';
  // Terse requests drop their articles: "rotate signing keys".
  const isTerse = tokens.length > opening.at + 1 && !opening.isRule && !tokens.slice(opening.at).some(makesStatement);
  return takesObject || (token.word.unlisted && (opening.isAsked || isTerse)) ? token : undefined;
}

/** The head of the first noun phrase. A number or ticket after it is a label: "PR 12". */
function headOf(tokens: Token[], head: Vocabulary['head']): Token | undefined {
  let named: Token | undefined;
  let any: Token | undefined;
  let isInPhrase = false;
  for (const token of tokens) {
    const { role, slot, term } = token.word;
    if (role && (isInPhrase || role === 'tail' || token.text === 'it')) break;
    if (role) continue;
    isInPhrase = true;
    if (!slot && term !== 'fail' && term !== 'new' && (head === 'last' || !named)) named = token;
    if (term && (head === 'last' || !any)) any = token;
  }
  return named ?? any;
}

/** "You used pip again" forbids what it tells of. */
function isReproach(tokens: Token[]): boolean {
  const you = tokens.findIndex(({ text }) => text === 'you' || text === 'youve' || text === 'youre');
  if (you < 0 || hasRole(tokens, 'not')) return false;
  return tokens.some(({ text }) => text === 'again' || text === 'still');
}

/** "A new release, please" and "we need a postmortem" ask for one to be made. */
function isNounPhrase(tokens: Token[]): boolean {
  const opener = tokens[0]?.text ?? '';
  return !DEFINITE.has(opener) && tokens.some(({ word }) => word.term) && !tokens.some(makesStatement);
}

export function readVerbFirst(tokens: Token[], isQuestion: boolean, vocabulary: Vocabulary): Frame {
  const opening = readOpening(tokens);
  const result = tokens.find(({ word }) => word.isResult);
  const onlyInquires = isQuestion && !opening.isAsked && !tokens[opening.at]?.word.action;
  const verb = result ?? (onlyInquires ? undefined : verbAt(tokens, opening));
  const rest = result ? withoutAsking(tokens.slice(opening.at)) : tokens.slice(verb ? opening.at + 1 : opening.at);
  const asksForThing =
    !verb && !opening.isRule && (opening.isAsked || rest.at(-1)?.word.role === 'lead') && isNounPhrase(rest);
  const mood = verb || opening.isAsked || asksForThing ? 'request' : moodWithoutVerb(rest, isQuestion);
  const frame = blankFrame(mood, opening.negated, verb, opening.start ?? tokens[opening.at]?.start ?? 0);
  if (asksForThing) frame.action = 'create';
  if (!verb && mood === 'statement' && isReproach(tokens)) Object.assign(frame, { mood: 'wish', negated: true });
  frame.object = headOf(rest, vocabulary.head);
  sortWords(frame, rest);
  const choosesOne = frame.action === 'use' && frame.refused.length > 0;
  const isStanding = verb !== undefined && hasRole(rest, 'always');
  if (opening.isRule || choosesOne || isStanding) frame.mood = 'rule';
  // In Spanish and its neighbours one word both forbids and denies: "no uses mocks", "no veo el botón".
  const onlyDenies =
    vocabulary.id !== 'en' && frame.negated && !verb?.word.action && rest.some(({ word }) => word.role);
  return onlyDenies ? { ...frame, mood: 'statement', action: undefined } : frame;
}
