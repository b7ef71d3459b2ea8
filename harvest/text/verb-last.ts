import { type Frame, moodWithoutVerb } from './frame';
import { hasAnyRole, hasRole, PAUSE, type Token } from './tokens';
import { VAGUE_THINGS } from './vocabulary/concepts';

function isContent({ word }: Token): boolean {
  return !word.role;
}

/** "쓰지 말고" forbids a verb, where "npm 말고" turns down a thing. */
function forbids(tokens: Token[], at: number): boolean {
  const role = tokens[at]?.word.role;
  return role === 'ban' || (role === 'contrast' && /지$/.test(tokens[at - 1]?.text ?? ''));
}

/** In Japanese and Korean an ending closes each request: "コミットして、プッシュして" is two. */
export function splitVerbLast(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  let isClosed = false;
  tokens.forEach((token, at) => {
    const clause = clauses.at(-1) ?? [];
    const { role } = token.word;
    const opens = !role || role === 'article' || role === 'always' || role === 'join';
    const pausesAfterVerb = token.word === PAUSE && clause.findLast(isContent)?.word.action !== undefined;
    if ((isClosed && opens) || pausesAfterVerb) {
      clauses.push([token]);
      isClosed = false;
      return;
    }
    clause.push(token);
    isClosed ||= (role === 'ending' || forbids(tokens, at)) && clause.some(isContent);
  });
  return clauses;
}

export function readVerbLast(all: Token[], isQuestion: boolean): Frame {
  // Conditions come first: "終わったらコミットして".
  const lastContent = all.findLastIndex(isContent);
  const conditionEnd = all.findLastIndex(({ word }, at) => word.role === 'tail' && at < lastContent) + 1;
  // The object of "CIが落ちてるので直して" is in its reason.
  const isNamed = (token: Token) => isContent(token) && !VAGUE_THINGS.has(token.word.term ?? '');
  const hasObject = all.slice(conditionEnd, lastContent).some(isNamed);
  const mainStart = !hasObject && ['fix', 'check'].includes(all[lastContent]?.word.action ?? '') ? 0 : conditionEnd;
  const tokens = all.slice(mainStart);
  const content = tokens.filter(isContent);
  const last = content.at(-1);
  const after = all.slice(lastContent + 1);
  const negated = all.some((_, at) => at > lastContent && forbids(all, at));
  const isAsked = last?.word.term !== 'fail' && (negated || hasAnyRole(after, 'ending', 'should', 'remind'));
  const isBare = last?.word.action !== undefined && !hasAnyRole(after, 'subject', 'ask', 'not');
  const isOrder = isAsked || isBare;
  // In "PRお願いします" the last word is the thing that is asked for.
  const isVerb = last?.word.action !== undefined || (last?.word.unlisted && after[0]?.word.role === 'ending');
  const verb = isOrder && isVerb ? last : undefined;
  const main = content.filter((token) => token !== verb);
  const followedBy = (particle: RegExp) =>
    main.findLast((token) => particle.test(tokens[tokens.indexOf(token) + 1]?.text ?? ''));
  const contrast = tokens.findIndex(({ word }) => word.role === 'contrast');
  const refused = negated ? main : tokens.slice(0, Math.max(0, contrast)).filter(isContent).slice(-1);
  const isRule = negated || refused.length > 0 || hasAnyRole(all, 'always', 'remind', 'should');
  return {
    mood: isOrder ? (isRule ? 'rule' : 'request') : moodWithoutVerb(all, isQuestion || hasRole(all, 'ask')),
    negated,
    verb,
    action: verb ? (verb.word.action ?? verb.word.term) : isAsked && !negated ? 'make' : undefined,
    object:
      (mainStart === conditionEnd ? followedBy(/^(?:を|을|를)$/) : main.findLast(isNamed)) ??
      main.findLast(({ word }) => word.term && word.term !== 'fail' && !word.slot) ??
      main.at(-1),
    destination: followedBy(/^(?:に|へ|에|으?로)$/),
    main,
    tail: all.slice(0, mainStart).filter(isContent),
    refused,
    start: all.find(({ word }) => word.role !== 'filler' && word.role !== 'join')?.start ?? 0,
  };
}
