import { wordOf } from './lexicon';
import { hasAnyRole, hasRole, type Token } from './tokens';
import { words } from './vocabulary/vocabulary';

const NEEDING = new Set(words('need needs needs_to need_to i_need we_need want id_like i_would_like'));
/** "Get the changelog updated" and "make sure it is updated" ask for an update. */
const CAUSING = new Set(words('get have make_sure ensure'));
const ASKING = new Set([...NEEDING, ...CAUSING]);
const BEING = new Set(words('is are be get gets'));

function endsPhrase(token: Token | undefined): boolean {
  const role = token?.word.role;
  return !token || role === 'join' || role === 'lead' || role === 'filler' || role === 'link' || role === 'tail';
}

/** Whether the words before `at` name a thing and ask for something to be done to it. */
function isWanted(tokens: Token[], at: number, isAsked: boolean): boolean {
  const phrase = tokens.slice(tokens.findLastIndex(({ word }, place) => place < at && word.role === 'join') + 1, at);
  if (hasAnyRole(phrase, 'ask', 'tail', 'not')) return false;
  const isNamed = ({ text, word }: Token) => !word.role && !ASKING.has(text);
  const named = phrase.filter(isNamed);
  if (named.length === 0 || named.some(({ word }) => word.action && !word.term)) return false;
  if (NEEDING.has(phrase.findLast(({ text }) => !BEING.has(text))?.text ?? '')) return true;
  if (!tokens[at]?.text.endsWith('ed')) return false;
  const opening = phrase.slice(0, phrase.findIndex(isNamed));
  if (opening.some(({ text }) => ASKING.has(text))) return !opening.some(isPerfect);
  return isAsked && !hasRole(phrase, 'subject');
}

/** "I have the docs updated" tells what is done. */
function isPerfect({ text }: Token, at: number, tokens: Token[]): boolean {
  return text === 'have' && tokens[at - 1]?.word.role === 'subject';
}

/** A "please" in the middle belongs to another request: "the build stopped, please look". */
function onlyAsks(tokens: Token[]): boolean {
  const last = tokens.at(-1);
  return last?.word.role === 'lead' || tokens[0]?.word.role === 'lead';
}

/** Marks the verb of an English request that is worded as its result: "changelog updated, please". */
export function markResults(tokens: Token[]): void {
  const isAsked = onlyAsks(tokens);
  if (!isAsked && !tokens.some(({ text }) => ASKING.has(text))) return;
  tokens.forEach((token, at) => {
    const { inflected, unlisted, term } = token.word;
    if (!inflected) return;
    // A word in no list is taken for a verb only where no noun is likely: "the keys need rotating".
    const action = token.word.action ?? (unlisted && NEEDING.has(tokens[at - 1]?.text ?? '') ? term : undefined);
    if (!action || token.text.endsWith('s') || !endsPhrase(tokens[at + 1])) return;
    if (isWanted(tokens, at, isAsked)) token.word = wordOf({ ...token.word, action, isResult: true });
  });
}

/** Whether the phrase that starts at `from` is such a request. */
export function opensResult(tokens: Token[], from: number): boolean {
  for (let at = from; at < tokens.length && tokens[at]?.word.role !== 'join'; at++) {
    if (tokens[at]?.word.isResult) return true;
  }
  return false;
}

/** What the result is wanted for: the clause without its verb and the words that only ask. */
export function withoutAsking(tokens: Token[]): Token[] {
  return tokens.filter(({ text, word }) => !word.isResult && !ASKING.has(text));
}
