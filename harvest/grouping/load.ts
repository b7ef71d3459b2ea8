import type { History, LoggedSignal } from '@/harvest/kinds/detector';
import { analysesOf } from '@/harvest/run/analysis/analyses';
import { type Clause, clausesOf } from '@/harvest/text/clauses';
import { ClauseTable, type Part } from './clause-table';
import type { Glossary } from './glossary';
import { isTextKind } from './kind-of';
import { numbered, packTurns, timeAt } from './packed-turns';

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

function partOf(line: LoggedSignal, glossary: Glossary): Part {
  const { source, signal, kind, pattern, quote, harness, session, at } = line;
  const read = clausesOf(pattern).filter((clause) => clause.job || clause.terms.length > (clause.action ? 0 : 1));
  const clauses = read.length > 0 ? read : [verbatim(pattern)];
  const turns = packTurns([{ id: source, harness, at, isCorrection: false, commands: '', clauses }]);
  return { ...numbered(turns, glossary), session, logged: { signal, kind, pattern, quote } };
}

/** Every clause that the owner typed, and every signal that was logged for them. */
export async function loadClauses(history: History): Promise<ClauseTable> {
  const { glossary, sessions } = await analysesOf(history);
  const logged = history.logged.filter(({ kind }) => isTextKind(kind)).map((line) => partOf(line, glossary));
  // Groups are then nearly in order of time already, and quick to sort.
  const parts = [...logged, ...sessions].sort((a, b) => timeAt(a.numbers, 0) - timeAt(b.numbers, 0));
  return new ClauseTable(glossary, parts, history.sessions);
}
