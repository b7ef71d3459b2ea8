import { type ChildProcess, fork } from 'node:child_process';
import type { Progress } from '@/harvest/ingest/progress';
import { messageOf } from '@/lib/base/errors';
import type { ChildMessage, Ending, HarvestOrder } from './harvest-child';

const TIMES = {
  /** An agent at work writes its transcript all the time, which would otherwise keep a core busy. */
  longestRestMs: 3000,
  /** How long tool calls may wait for the detectors. A new prompt never waits. */
  putOffMs: 30_000,
  /** Less than the time between two rescans, or the process would never end. */
  keepProcessMs: 20_000,
};

export interface HarvestListener {
  progress(progress: Progress): void;
  earlyProposals(): void;
  ended(ending: Ending): void;
}

/**
 * Runs one harvest at a time, in another process: pages stay quick, and a crash ends only that harvest. Starting one
 * costs more than most harvests do, so it is kept while work keeps coming. Then its memory goes back to the system.
 */
export class Harvester {
  private child: ChildProcess | null = null;
  /** Set while a harvest runs. */
  private startedAt: number | null = null;
  private isWanted = false;
  private isStopped = false;
  private isDetectionDue = true;
  private rest: NodeJS.Timeout | undefined;
  private putOff: NodeJS.Timeout | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    private readonly launcher: string,
    private readonly listener: HarvestListener,
    private readonly times = TIMES,
  ) {}

  /** Any number of requests during a harvest make one more after it. */
  request(): void {
    this.isWanted = true;
    if (this.startedAt !== null || this.rest || this.isStopped) return;
    const order: HarvestOrder = { mayPutOff: !this.isDetectionDue };
    this.isWanted = false;
    this.isDetectionDue = false;
    this.startedAt = performance.now();
    clearTimeout(this.idle);
    this.child ??= this.startProcess();
    // If it has just died, its exit ends the harvest.
    this.child.send(order, () => {});
  }

  /** A harvest may be ended at any point: the next one carries on. */
  async stop(): Promise<void> {
    this.isStopped = true;
    const { child } = this;
    if (child) await new Promise((resolve) => child.once('exit', resolve).kill('SIGKILL'));
  }

  private startProcess(): ChildProcess {
    const child = fork(this.launcher, ['serve', '--harvest-child'], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    const lost = (failure: string | null) => {
      if (this.child !== child) return;
      this.child = null;
      if (failure === null) this.startedAt = null;
      else if (!this.isStopped) this.finish({ failure });
    };
    child.on('message', (message: ChildMessage) => {
      if ('progress' in message) this.listener.progress(message.progress);
      else if ('hasEarlyProposals' in message) this.listener.earlyProposals();
      else this.finish(message);
    });
    child.on('error', (error) => lost(messageOf(error)));
    // Ctrl-C reaches the whole process group, and may get to the child first. That is no failure.
    return child.on('exit', (code, signal) =>
      lost(signal === 'SIGINT' ? null : `The harvest stopped early (${signal ?? `exit code ${code}`}).`),
    );
  }

  private dismissProcess(): void {
    if (this.child?.connected) this.child.disconnect();
    this.child = null;
  }

  private finish(ending: Ending): void {
    if (this.startedAt === null) return;
    const took = performance.now() - this.startedAt;
    this.startedAt = null;
    this.listener.ended(ending);
    // What failed may be the process itself, as when an upgrade has replaced its files.
    if ('failure' in ending) this.dismissProcess();
    else this.idle = setTimeout(() => this.dismissProcess(), this.times.keepProcessMs).unref();

    const isPutOff = 'isPutOff' in ending && ending.isPutOff;
    this.notePutOff(isPutOff);
    this.restFor(Math.min(this.times.longestRestMs, isPutOff ? Infinity : 2 * took));
  }

  private notePutOff(isPutOff: boolean): void {
    if (isPutOff) {
      this.putOff ??= setTimeout(() => {
        this.isDetectionDue = true;
        this.request();
      }, this.times.putOffMs).unref();
    } else {
      clearTimeout(this.putOff);
      this.putOff = undefined;
    }
  }

  private restFor(milliseconds: number): void {
    this.rest = setTimeout(() => {
      this.rest = undefined;
      if (this.isWanted) this.request();
    }, milliseconds).unref();
  }
}
