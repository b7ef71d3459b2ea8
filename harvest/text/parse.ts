import type { Frame } from './frame';
import type { Lexicon } from './lexicon';
import { matchJob } from './match-job';
import type { Sentence } from './split';
import { tokenize } from './tokenize';
import type { Token } from './tokens';
import { readVerbFirst, splitVerbFirst } from './verb-first';
import { readVerbFree, splitVerbFree } from './verb-free';
import { readVerbLast, splitVerbLast } from './verb-last';

export interface ParsedClause {
  tokens: Token[];
  frame: Frame;
}

const GRAMMARS = {
  first: { split: splitVerbFirst, read: readVerbFirst },
  free: { split: splitVerbFree, read: readVerbFree },
  last: { split: splitVerbLast, read: readVerbLast },
};

const PRONOUNS = new Set(['it', 'them', 'those']);
/** These follow any report, so they make no request of it: "the menu jumps, fix it". */
const LOOKING_INTO = new Set(['fix', 'check', 'run', 'explain', 'see', 'try']);

/** In "the certificate expires, renew it" the statement only names what the request is for, so the two are one. */
function withReferents(clauses: ParsedClause[]): ParsedClause[] {
  const joined: ParsedClause[] = [];
  for (const clause of clauses) {
    const { mood, action, verb, main } = clause.frame;
    const before = joined.at(-1);
    const lacksObject =
      mood === 'request' &&
      action !== undefined &&
      main.length === 0 &&
      !LOOKING_INTO.has(action) &&
      !matchJob(clause.frame);
    if (lacksObject && before?.frame.mood === 'statement' && clause.tokens.some(({ text }) => PRONOUNS.has(text))) {
      before.tokens = [...before.tokens, ...clause.tokens];
      before.frame = { ...before.frame, mood, action, verb };
    } else joined.push(clause);
  }
  return joined;
}

export function parseSentence({ text, isQuestion }: Sentence, lexicon: Lexicon): ParsedClause[] {
  const { split, read } = GRAMMARS[lexicon.vocabulary.verb];
  const clauses = split(tokenize(text, lexicon)).map((tokens) => ({
    tokens,
    frame: read(tokens, isQuestion, lexicon.vocabulary),
  }));
  return clauses.length > 1 ? withReferents(clauses) : clauses;
}
