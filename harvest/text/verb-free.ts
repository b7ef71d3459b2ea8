import { blankFrame, type Frame, moodWithoutVerb, sortWords } from './frame';
import { hasAnyRole, PAUSE, type Token } from './tokens';
import type { Vocabulary } from './vocabulary/vocabulary';

/** "Use X to do Y" and "do a Y" are requests for Y. */
const HELPING_ACTIONS = new Set(['use', 'run']);

const OBJECT_FIRST = new Set(['把', '将', '將']);
/** These show an order even where its verb is in no list. */
const MARKS_ORDER = new Set([...OBJECT_FIRST, '一下']);

function canAct({ word }: Token): boolean {
  return word.action !== undefined && !word.role && !word.inflected;
}

/** Cuts at every comma, and at a joining word that has a verb on each side. */
export function splitVerbFree(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  tokens.forEach((token, at) => {
    const clause = clauses.at(-1) ?? [];
    if (token.word.role === 'join' && clause.some(({ word }) => !word.role)) {
      const end = tokens.findIndex(({ word }, next) => next > at && word.role === 'join');
      const following = tokens.slice(at + 1, end < 0 ? undefined : end);
      const turnsDown = following[0]?.word.role === 'contrast';
      if (!turnsDown && (token.word === PAUSE || (clause.some(canAct) && following.some(canAct)))) {
        clauses.push([token]);
        return;
      }
    }
    clause.push(token);
  });
  return clauses;
}

function verbOf(tokens: Token[]): Token | undefined {
  const candidates = tokens.filter(canAct);
  const [first] = candidates;
  if (!first) return undefined;
  const before = tokens.slice(0, tokens.indexOf(first));
  const isAsked = hasAnyRole(before, 'lead', 'ban', 'should');
  if (!isAsked && hasAnyRole(before, 'subject', 'ask')) return undefined;
  const pure = candidates.filter(({ word }) => !word.term);
  if (!isAsked && pure.length === 0 && tokens.some(({ word }) => word.term === 'fail' || word.term === 'error'))
    return undefined;
  const last = candidates.at(-1);
  if (before.some(({ text }) => OBJECT_FIRST.has(text))) return pure[0] ?? last;
  if (HELPING_ACTIONS.has(first.word.action ?? '') && last?.word.action === 'reply') return last;
  // A word that is also a noun is the object when a plain verb follows: "把测试跑一下".
  return first.word.term ? (pure[0] ?? first) : first;
}

/** For languages whose verb may stand before or after its object, such as Chinese and German. */
export function readVerbFree(tokens: Token[], isQuestion: boolean, vocabulary: Vocabulary): Frame {
  const verb = verbOf(tokens);
  const roles = new Set(tokens.map(({ word }) => word.role));
  // "又用 npm 了" forbids what it tells of.
  const isReproach = verb !== undefined && tokens.some(({ text }, at) => text === '又' && tokens[at + 1] === verb);
  const negated = roles.has('ban') || (isReproach && verb.word.term === undefined);
  const start = tokens.find(
    ({ word }) => word.role !== 'filler' && word.role !== 'join' && word.role !== 'lead',
  )?.start;
  // Without a word list there is no telling a request from a statement.
  const isMarked = tokens.some(({ text }) => MARKS_ORDER.has(text)) && !roles.has('subject') && !roles.has('ask');
  const isOrder = verb !== undefined || isMarked || roles.has('lead') || (vocabulary.id === 'other' && !isQuestion);
  const mood = isOrder ? 'request' : moodWithoutVerb(tokens, isQuestion || roles.has('ask'));
  const frame = blankFrame(mood, negated, verb, start ?? 0);
  sortWords(
    frame,
    tokens.filter((token) => token !== verb),
  );
  const following = frame.main.filter((token) => token.start > (verb?.start ?? 0));
  const named = (following.length > 0 ? following : frame.main).filter(({ word }) => word.term && !word.slot);
  frame.object = vocabulary.head === 'last' ? named.at(-1) : named[0];
  if (frame.refused.length > 0 && frame.action === 'use') frame.mood = 'rule';
  if (isReproach && negated) frame.mood = 'wish';
  else if (negated || roles.has('always') || roles.has('remind') || roles.has('should')) frame.mood = 'rule';
  return frame;
}
