import { setImmediate as breathe } from 'node:timers/promises';
import type { History } from '../detector';
import { SessionCache } from '../session-cache';
import { startThreads } from '../threads';
import { type ReadTurn, turnReader } from './read-turns';
import { decodeTurns, encodeTurns } from './turn-codec';

/** With fewer, a thread takes longer to start than it saves. */
const SESSIONS_PER_THREAD = 400;
const SESSIONS_PER_SAVE = 100;

/** The sessions to analyse. Each thread takes the next one by raising the shared counter. */
export interface TurnWork {
  indexFile: string;
  sessions: string[];
  taken: Int32Array;
}

export function* takeSessions({ sessions, taken }: TurnWork): Generator<string> {
  for (let next = sessions[Atomics.add(taken, 0, 1)]; next !== undefined; next = sessions[Atomics.add(taken, 0, 1)])
    yield next;
}

/** Calls `visit` with every session's analysed prompts, in no set order. Only sessions that changed are analysed again. */
export async function eachSessionsTurns(
  history: History,
  visit: (session: string, turns: ReadTurn[]) => void,
): Promise<void> {
  const { db, pantry } = history;
  const cache = new SessionCache(history, 'clauses');
  const sessions = cache.read((session, json) => visit(session, decodeTurns(json)));
  const left = new Set(sessions);
  const unsaved: [string, string][] = [];
  // Even this thread's results go through JSON: a quote that is a slice of its prompt would keep all of it in memory.
  const accept = (session: string, json: string) => {
    left.delete(session);
    unsaved.push([session, json]);
    visit(session, decodeTurns(json));
  };

  const work: TurnWork = { indexFile: db.$client.name, sessions, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const threads = startThreads(pantry, 'analyser', sessions.length / SESSIONS_PER_THREAD, work);
  const ended = threads.map((thread) => new Promise((resolve) => thread.on('exit', resolve)));
  for (const thread of threads) thread.on('message', ([session, json]: [string, string]) => accept(session, json));
  // The other detectors go first, while the threads make a start.
  await breathe();

  const analyse = turnReader(db);
  for (const session of takeSessions(work)) {
    accept(session, encodeTurns(analyse(session)));
    if (unsaved.length < SESSIONS_PER_SAVE) continue;
    await breathe();
    cache.save(unsaved.splice(0));
  }
  await Promise.all(ended);
  // Whatever a thread took and died on.
  for (const session of left) accept(session, encodeTurns(analyse(session)));
  cache.save(unsaved);
}
