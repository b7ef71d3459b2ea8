import { sessionKey } from '@/lib/sessions/key';
import { analysesOf } from '../analysis/analyses';
import type { History, LoggedSignal } from '../detector';
import { type Clause, clausesOf } from '../language/clauses';
import { isTextKind } from './kind-of';
import type { Sighting, Turn } from './sighting';
import { decodeTurns } from './turn-codec';

/** A pattern that reads as no request is still the same pattern when it is logged again in the same words. */
function verbatim(pattern: string): Clause {
  const term = pattern.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  return {
    index: 0,
    quote: pattern,
    glue: '',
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

function sightingsOfSignal({ source, signal, kind, pattern, quote, harness, session, at }: LoggedSignal): Sighting[] {
  const read = clausesOf(pattern).filter((clause) => clause.job || clause.terms.length > (clause.action ? 0 : 1));
  const clauses = read.length > 0 ? read : [verbatim(pattern)];
  const turn: Turn = {
    id: source,
    harness,
    session,
    sessionKey: sessionKey(harness, session),
    at,
    isCorrection: false,
    commands: '',
    clauseCount: clauses.length,
    logged: { signal, kind, pattern, quote },
  };
  return clauses.map((clause) => ({ turn, clause }));
}

/** Every clause that the owner typed, and every signal that was logged for them. */
export async function loadSightings(history: History): Promise<Sighting[]> {
  const sightings = history.logged.filter(({ kind }) => isTextKind(kind)).flatMap(sightingsOfSignal);
  for (const { session, turns } of await analysesOf(history)) {
    let [key, keyHarness, isCounted] = ['', '', false];
    for (const { id, harness, at, isCorrection, commands, clauses } of decodeTurns(turns)) {
      if (harness !== keyHarness) {
        [keyHarness, key] = [harness, sessionKey(harness, session)];
        isCounted = history.sessions.has(key);
      }
      if (!isCounted) continue;
      const turn = { id, harness, session, sessionKey: key, at, isCorrection, commands, clauseCount: clauses.length };
      for (const clause of clauses) sightings.push({ turn, clause });
    }
  }
  return sightings;
}
