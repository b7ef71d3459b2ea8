// Tuples, since the keys would be half of the text.
import type { Mood } from '../language/frame';
import type { Topic } from '../language/topic';
import type { ReadTurn } from './read-turns';

type Flag = 0 | 1;
type StoredClause = [
  quote: string,
  glue: string,
  mood: Mood,
  job: string,
  isClose: Flag,
  action: string,
  terms: string,
  object: string,
  means: string,
  topic: Topic,
];
type StoredTurn = [id: string, harness: string, at: number, isCorrection: Flag, commands: string, StoredClause[]];

export function encodeTurns(turns: ReadTurn[]): string {
  const stored = turns.map((turn): StoredTurn => {
    const clauses = turn.clauses.map(
      ({ quote, glue, mood, job, isClose, action, terms, object, means, topic }): StoredClause => [
        quote,
        glue,
        mood,
        job,
        isClose ? 1 : 0,
        action,
        terms,
        object,
        means,
        topic,
      ],
    );
    return [turn.id, turn.harness, turn.at, turn.isCorrection ? 1 : 0, turn.commands, clauses];
  });
  return JSON.stringify(stored);
}

export function decodeTurns(json: string): ReadTurn[] {
  const stored: StoredTurn[] = JSON.parse(json);
  return stored.map(([id, harness, at, isCorrection, commands, clauses]) => ({
    id,
    harness,
    at,
    isCorrection: isCorrection === 1,
    commands,
    clauses: clauses.map(([quote, glue, mood, job, isClose, action, terms, object, means, topic], index) => ({
      index,
      quote,
      glue,
      mood,
      job,
      isClose: isClose === 1,
      action,
      terms,
      object,
      means,
      topic,
    })),
  }));
}
