import { remembering } from '@/lib/base/remember';
import { englishLexicon } from './languages';
import { type Lexicon, listed, wordOf } from './lexicon';
import { markResults } from './results';
import { lookUp, type Token } from './tokens';

const MAX_RESPACED = 12;
const TICKET = wordOf({ slot: 'ticket', term: 'ticket' });

const isEntry = (text: string) => englishLexicon().entries.has(text);
const isListed = (text: string) => listed(englishLexicon(), text) !== undefined;
const hasLetterTooMany = remembering((text) => isEntry(text.slice(0, -1)));
const startsLetterEarly = remembering((text) => isListed(text.slice(1)));

function isStrange({ text, word }: Token): boolean {
  return word.unlisted ? !englishLexicon().phraseWords.has(text) : text.length === 1 && word.role === 'link';
}

/** Two words with the space between them typed one letter late or early: "thet ests", "t othe". */
function respaced(first: string, second: string): [string, string] | undefined {
  if (!first || !second || first.length + second.length > MAX_RESPACED) return undefined;
  if (hasLetterTooMany(first) && isListed(first.slice(-1) + second))
    return [first.slice(0, -1), first.slice(-1) + second];
  if (startsLetterEarly(second) && isEntry(first + second.charAt(0)))
    return [first + second.charAt(0), second.slice(1)];
  return undefined;
}

function mendSpaces(tokens: Token[]): void {
  const retyped = (token: Token, text: string) => ({ ...token, text, word: lookUp(englishLexicon(), text) });
  for (let at = 1; at < tokens.length; at++) {
    const first = tokens[at - 1];
    const second = tokens[at];
    const meant = first && second && (isStrange(first) || isStrange(second)) && respaced(first.text, second.text);
    if (!meant) continue;
    tokens[at - 1] = retyped(first, meant[0]);
    tokens[at] = retyped(second, meant[1]);
  }
}

/** "Issue 214" is in a tracker. "Issue 2" is the second that the agent listed. */
function markTickets(tokens: Token[]): void {
  let isAfterIssue = false;
  for (const token of tokens) {
    if (isAfterIssue && token.word.slot === 'number' && token.end - token.start > 1) token.word = TICKET;
    isAfterIssue = token.word.term === 'issue';
  }
}

function joinPhrases(tokens: Token[], lexicon: Lexicon, withGrammar: boolean): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    let token = tokens[at];
    if (!token) break;
    let opening = lexicon.openings.get(token.text);
    for (let next = at + 1; opening && next < tokens.length; next++) {
      const last = tokens[next];
      const phrase = last && opening(last.text);
      if (!phrase) break;
      opening = lexicon.openings.get(phrase.text);
      if (!phrase.word || (phrase.word.role && !withGrammar)) continue;
      token = { start: token.start, end: last.end, text: phrase.text, word: phrase.word };
      at = next;
    }
    joined.push(token);
  }
  return joined;
}

/** Reads each word again beside its neighbours, which may make a phrase of it or show a typo. */
export function inContext(tokens: Token[], lexicon: Lexicon): Token[] {
  markTickets(tokens);
  if (lexicon !== englishLexicon()) return joinPhrases(joinPhrases(tokens, lexicon, true), englishLexicon(), false);
  mendSpaces(tokens);
  const joined = joinPhrases(tokens, lexicon, true);
  markResults(joined);
  return joined;
}
