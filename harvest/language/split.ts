import { PAUSE, type Token } from './tokens';

const SENTENCE_END = /[.!?;]+(?=\s|$)|\.{2,}|[。！？；\n]+/g;
const LIST_MARKER = /^\s*(?:[-*•]|\d{1,2}[.)]|[a-zA-Z]\))?\s*/;

export interface Sentence {
  text: string;
  isQuestion: boolean;
}

export function splitSentences(prose: string): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  const close = (end: number, mark: string) => {
    const text = prose.slice(start, end).replace(LIST_MARKER, '');
    if (text.length > 1) sentences.push({ text, isQuestion: /[?？]/.test(mark) });
    start = end + mark.length;
  };
  for (const mark of prose.matchAll(SENTENCE_END)) close(mark.index, mark[0]);
  close(prose.length, '');
  return sentences;
}

const OPENS_INSTRUCTION = new Set(['lead', 'ban', 'always', 'remind']);

/** Whether the word at `at` gives an order. In "lint fails" and "build is red" it names a thing. */
export function isImperative(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.word;
  if (!word?.action || word.inflected) return false;
  if (!word.term) return true;
  const next = tokens[at + 1];
  if (next?.word.role === 'subject' || next?.word.role === 'should' || next?.word.role === 'not') return false;
  const reportsTrouble = next?.word.term === 'fail' || next?.word.term === 'error' || next?.word.term === 'comment';
  return !reportsTrouble || word.action === 'fix';
}

/** "Stop" forbids only before a gerund: "stop adding", but "stop the server". */
export function isBan(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  return token?.word.role === 'ban' || (token?.text === 'stop' && Boolean(tokens[at + 1]?.text.endsWith('ing')));
}

function startsClause(tokens: Token[], from: number, afterPause: boolean): boolean {
  let at = from;
  while (tokens[at]?.word.role === 'filler' || tokens[at]?.word.role === 'join') at++;
  const role = tokens[at]?.word.role;
  if (!role) return isImperative(tokens, at) || Boolean(tokens[at]?.word.unlisted && tokens[at + 1]?.text === 'the');
  return OPENS_INSTRUCTION.has(role) || role === 'should' || (afterPause && (role === 'subject' || role === 'ask'));
}

/** A ban reaches over "or": "don't commit or push" forbids both. */
function extendsBan(clause: Token[], join: Token): boolean {
  return join.text === 'or' && clause.some((_, at) => isBan(clause, at));
}

/** Cuts a verb-first sentence wherever a new request starts. "Lint and tests" stays whole. */
export function splitVerbFirst(tokens: Token[]): Token[][] {
  const clauses: Token[][] = [];
  let clause: Token[] = [];
  let hasContent = false;
  tokens.forEach((token, at) => {
    const { role } = token.word;
    const breaksAtJoin =
      role === 'join' && startsClause(tokens, at + 1, token.word === PAUSE) && !extendsBan(clause, token);
    const breaksAtLead = (role === 'lead' || role === 'remind') && startsClause(tokens, at + 1, false);
    if (hasContent && (breaksAtJoin || breaksAtLead)) {
      clauses.push(clause);
      clause = [];
      hasContent = false;
    }
    clause.push(token);
    hasContent ||= !role || role === 'subject';
  });
  return [...clauses, clause];
}
