import { type Clause, clausesOf } from '@/harvest/text/clauses';
import { ClauseTable, type Part } from './clause-table';
import { type ClauseEncoder, decode, type SessionClauses } from './encoder';
import type { Glossary } from './glossary';
import { isTextKind } from './kind-of';
import { numbered, packTurns, timeAt } from './packed-turns';

/** A line of the ledger that no indexed prompt stands behind. */
export interface LoggedLine {
  source: string;
  signal: string;
  kind: string;
  harness: string;
  session: string;
  at: number;
  pattern: string;
  quote: string;
}

export interface GroupingInput {
  encoder: ClauseEncoder;
  typed: readonly SessionClauses[];
  logged: readonly LoggedLine[];
  /** By `sessionKey`. Clauses in any other session are left out. */
  sessions: ConstructorParameters<typeof ClauseTable>[2];
}

/** A pattern that reads as no request is still the same pattern when it is logged again in the same words. */
function verbatim(pattern: string): Clause {
  const term = pattern.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  return {
    index: 0,
    quote: pattern,
    separator: '',
    mood: 'statement',
    job: '',
    isClose: false,
    action: '=',
    terms: term ? [term] : [],
    object: '',
    means: '',
    topic: '',
  };
}

function partOf(line: LoggedLine, glossary: Glossary): Part {
  const { source, signal, kind, pattern, quote, harness, session, at } = line;
  const read = clausesOf(pattern).filter((clause) => clause.job || clause.terms.length > (clause.action ? 0 : 1));
  const clauses = read.length > 0 ? read : [verbatim(pattern)];
  const turns = packTurns(session, [
    { id: source, harness, at, isCorrection: false, failures: 0, seconds: 0, source: kind + pattern, clauses },
  ]);
  return { ...numbered(turns, glossary), session, logged: { signal, kind, pattern, quote } };
}

/** Every clause that the owner typed, and every signal that was logged for them. */
export function loadClauses({ encoder, typed, logged, sessions }: GroupingInput): ClauseTable {
  const parts = [
    ...logged.filter(({ kind }) => isTextKind(kind)).map((line) => partOf(line, encoder)),
    ...typed.map(({ session, clauses }) => ({ session, ...decode(clauses) })),
  ];
  // Groups are then nearly in order of time already, and quick to sort.
  parts.sort((a, b) => timeAt(a.numbers, 0) - timeAt(b.numbers, 0));
  return new ClauseTable(encoder, parts, sessions);
}
