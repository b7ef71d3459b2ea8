import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Db } from '@/db/connection';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Fresh } from './cache';

/** With fewer, a thread takes longer to start than it saves. */
const SESSIONS_PER_THREAD = 300;
const SESSIONS_PER_SAVE = 100;
/** More would only wait for the one thread that writes, and each takes some 50 MB. */
const MAX_THREADS = 2;
/** What a thread makes is soon garbage. Newer Nodes would give each several times as much room for it. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

/** A thread that fails just exits, so the caller must be able to finish without it. */
function startThreads(pantry: Pantry, db: Db, sessions: number): Worker[] {
  const file = path.join(pantry.packageRoot, 'dist', 'analyst.mjs');
  const spare = Number(pantry.env.PANTRY_SIGNALS_THREADS ?? os.availableParallelism() - 1);
  const count = Math.min(MAX_THREADS, spare, Math.floor(sessions / SESSIONS_PER_THREAD));
  if (!(count > 0) || !fs.existsSync(file)) return [];
  return Array.from({ length: count }, () =>
    new Worker(file, { workerData: db.$client.name, resourceLimits: LIMITS }).on('error', () => {}),
  );
}

/** Sessions to analyse. Each thread takes the next one by raising the shared counter. */
export interface Work {
  sessions: readonly string[];
  taken: Int32Array;
}

export function* takeSessions({ sessions, taken }: Work): Generator<string> {
  for (let next = sessions[Atomics.add(taken, 0, 1)]; next !== undefined; next = sessions[Atomics.add(taken, 0, 1)])
    yield next;
}

/**
 * Runs `produce`, while other threads fill the cache of analyses for the sessions that it offers, whose rows must be
 * committed. They only save time. Returns whether `expected` sessions were worth any thread.
 */
export async function withAnalysts(
  pantry: Pantry,
  db: Db,
  expected: number,
  produce: (offer: (sessions: readonly string[]) => void) => Promise<void>,
): Promise<boolean> {
  const threads = startThreads(pantry, db, expected);
  if (threads.length === 0) return produce(() => {}).then(() => false);
  const ended = Promise.all(threads.map((thread) => new Promise((resolve) => thread.on('exit', resolve))));
  const offered: Work[] = [];
  const unsaved: Fresh[] = [];
  for (const thread of threads) thread.on('message', (analysis: Fresh) => unsaved.push(analysis));

  // Ending a thread by force could cut into SQLite, so it is left with nothing to do.
  function dismiss(): Promise<unknown> {
    for (const { taken, sessions } of offered) Atomics.store(taken, 0, sessions.length);
    for (const thread of threads) thread.postMessage(null);
    return ended;
  }

  try {
    const cache = (await import('./cache')).AnalysisCache.open(db);
    const save = () => cache.save(unsaved.splice(0));
    await produce((sessions) => {
      const work = { sessions, taken: new Int32Array(new SharedArrayBuffer(4)) };
      offered.push(work);
      for (const thread of threads) thread.postMessage(work);
      save();
    });
    const analyse = await (await import('./analyse')).loadAnalyser(db);
    for (const work of offered.toReversed()) {
      for (const session of takeSessions(work)) {
        if (unsaved.push(analyse(session)) < SESSIONS_PER_SAVE) continue;
        await breathe(); // Lets the threads' answers in.
        save();
      }
    }
    await dismiss();
    save();
    return true;
  } finally {
    await dismiss();
  }
}
