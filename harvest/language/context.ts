import { englishLexicon } from './languages';
import { type Lexicon, listed } from './lexicon';
import { markResults } from './results';
import { lookUp, type Token, uniform } from './tokens';
import { respacings } from './typos';

const MAX_RESPACED = 12;

function isStrange({ text, word }: Token, { phraseWords }: Lexicon): boolean {
  return word.unlisted ? !phraseWords.has(text) : text.length === 1 && word.role === 'link';
}

function mendSpaces(tokens: Token[], lexicon: Lexicon): void {
  for (let at = 1; at < tokens.length; at++) {
    const [first, second] = [tokens[at - 1], tokens[at]];
    if (!first?.text || !second?.text || !(isStrange(first, lexicon) || isStrange(second, lexicon))) continue;
    if (first.text.length + second.text.length > MAX_RESPACED) continue;
    const meant = respacings(first.text, second.text).find(([a, b]) => lexicon.entries.has(a) && listed(lexicon, b));
    if (!meant) continue;
    tokens[at - 1] = uniform({ ...first, text: meant[0], word: lookUp(lexicon, meant[0]) });
    tokens[at] = uniform({ ...second, text: meant[1], word: lookUp(lexicon, meant[1]) });
  }
}

/** "Issue 214" is in a tracker. "Issue 2" is the second that the agent listed. */
function markTickets(tokens: Token[]): void {
  tokens.forEach((token, at) => {
    const isLong = token.word.slot === 'number' && token.end - token.start > 1;
    if (isLong && tokens[at - 1]?.word.term === 'issue') token.word = { slot: 'ticket', term: 'ticket' };
  });
}

function joinPhrases(tokens: Token[], lexicon: Lexicon, withGrammar: boolean): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    let token = tokens[at];
    if (!token) break;
    let phrase = token.text;
    for (let next = at + 1; lexicon.openings.has(phrase); next++) {
      const last = tokens[next];
      if (!last) break;
      phrase += `_${last.text}`;
      const word = listed(lexicon, phrase);
      if (!word || (word.role && !withGrammar)) continue;
      token = uniform({ start: token.start, end: last.end, text: phrase, word });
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
  mendSpaces(tokens, lexicon);
  const joined = joinPhrases(tokens, lexicon, true);
  markResults(joined);
  return joined;
}
