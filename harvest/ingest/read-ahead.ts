// Shares the reading of a large store between this thread and a few others, and hands the results over in order.
import { setImmediate as breathe } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { startThreads } from '@/harvest/run/threads';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Reading, type ReadRequest, readSources } from './read';

/** With fewer groups, a thread takes longer to start than it saves. */
const GROUPS_PER_THREAD = 6;
/** Enough to keep a thread busy while this one saves. */
const QUEUED_PER_THREAD = 4;
const MAX_AHEAD = 16;

class ReaderThread {
  private readonly waiting: ((readings: Reading[] | null) => void)[] = [];
  private hasEnded = false;

  constructor(private readonly worker: Worker) {
    this.worker.on('message', (readings: Reading[]) => this.waiting.shift()?.(readings));
    this.worker.on('exit', () => {
      this.hasEnded = true;
      for (const answer of this.waiting.splice(0)) answer(null);
    });
  }

  get hasRoom(): boolean {
    return !this.hasEnded && this.waiting.length < QUEUED_PER_THREAD;
  }

  /** `null` if the thread died first. */
  read(tasks: readonly ReadRequest[]): Promise<Reading[] | null> {
    this.worker.postMessage(tasks);
    return new Promise((answer) => this.waiting.push(answer));
  }

  stop(): Promise<unknown> {
    return this.worker.terminate();
  }
}

interface Slot {
  tasks: readonly ReadRequest[];
  result: Promise<Reading[] | null>;
  isReady: boolean;
}

/** Yields the reading of each task, in the order given. */
export async function* readAhead(pantry: Pantry, groups: readonly (readonly ReadRequest[])[]): AsyncGenerator<Reading> {
  const setting = { env: { ...pantry.env }, config: pantry.config };
  const threads = startThreads(pantry, 'reader', groups.length / GROUPS_PER_THREAD, setting).map(
    (worker) => new ReaderThread(worker),
  );
  const slots: Slot[] = [];
  let next = 0;

  function start(read: (tasks: readonly ReadRequest[]) => Slot['result']): Promise<unknown> {
    const tasks = groups[next++] ?? [];
    const slot: Slot = { tasks, result: read(tasks), isReady: false };
    slots.push(slot);
    return slot.result.then(() => Object.assign(slot, { isReady: true }));
  }

  try {
    while (next < groups.length || slots.length > 0) {
      await breathe(); // Lets the threads' answers in.
      const mayStart = () => next < groups.length && slots.length < MAX_AHEAD;
      for (const thread of threads) while (thread.hasRoom && mayStart()) void start((tasks) => thread.read(tasks));
      if (!slots[0]?.isReady && mayStart()) {
        await start((tasks) => readSources(pantry, tasks));
        continue;
      }
      const slot = slots.shift();
      if (slot) yield* (await slot.result) ?? (await readSources(pantry, slot.tasks));
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
