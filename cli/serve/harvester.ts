import { type ChildProcess, fork } from 'node:child_process';
import type { Progress } from '@/harvest/ingest/progress';
import { messageOf } from '@/lib/base/errors';
import type { ChildMessage, Ending } from './harvest-child';

const LONGEST_REST_MS = 3000;
/** How long tool calls may wait for the detectors, which go through the whole history. A new prompt never waits. */
const LONGEST_PUT_OFF_MS = 30_000;

export interface HarvestListener {
  progress(progress: Progress): void;
  ended(ending: Ending): void;
}

/**
 * Runs one harvest at a time, each in a process of its own: pages stay quick, the memory goes back to the system,
 * and a crash ends only that harvest.
 */
export class Harvester {
  private child: ChildProcess | null = null;
  private isWanted = false;
  private isStopped = false;
  private rest: NodeJS.Timeout | null = null;
  private putOff: NodeJS.Timeout | undefined;
  private isDetectionDue = true;

  constructor(
    private readonly launcher: string,
    private readonly listener: HarvestListener,
  ) {}

  /** Any number of requests during a harvest make one more after it. */
  request(): void {
    this.isWanted = true;
    if (!this.child && !this.rest && !this.isStopped) this.start();
  }

  /** A harvest may be ended at any point: the next one carries on. */
  async stop(): Promise<void> {
    this.isStopped = true;
    const { child } = this;
    if (child) await new Promise((resolve) => child.once('close', resolve).kill('SIGKILL'));
  }

  private start(): void {
    this.isWanted = false;
    const startedAt = performance.now();
    let ending: Ending | undefined;
    const mode = this.isDetectionDue ? 'whole' : 'may-put-off';
    this.isDetectionDue = false;
    this.child = fork(this.launcher, ['serve', '--harvest-child', mode], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
      .on('message', (message: ChildMessage) => {
        if ('progress' in message) this.listener.progress(message.progress);
        else ending = message;
      })
      .on('error', (error) => {
        ending = { failure: messageOf(error) };
      })
      .on('close', (code, signal) => {
        this.child = null;
        // Ctrl-C reaches the whole process group, and may get to the child first.
        if (this.isStopped || signal === 'SIGINT') return;
        this.listener.ended(ending ?? { failure: `The harvest stopped early (${signal ?? `exit code ${code}`}).` });
        const isPutOff = ending !== undefined && 'isPutOff' in ending && ending.isPutOff;
        this.notePutOff(isPutOff);
        this.restFor(Math.min(LONGEST_REST_MS, isPutOff ? Infinity : 2 * (performance.now() - startedAt)));
      });
  }

  private notePutOff(isPutOff: boolean): void {
    if (isPutOff) {
      this.putOff ??= setTimeout(() => {
        this.isDetectionDue = true;
        this.request();
      }, LONGEST_PUT_OFF_MS).unref();
    } else {
      clearTimeout(this.putOff);
      this.putOff = undefined;
    }
  }

  /** An agent at work writes its transcript all the time, which would otherwise keep a core busy. */
  private restFor(milliseconds: number): void {
    this.rest = setTimeout(() => {
      this.rest = null;
      if (this.isWanted) this.request();
    }, milliseconds).unref();
  }
}
