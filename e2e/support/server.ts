import { once } from 'node:events';
import type { Sandbox } from './sandbox';

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+/;
const HARVEST_ENDED = /\d proposals?\.|The harvest failed/;

/** `pantry-signals serve`, running in a sandbox on a free port. */
export class RunningServer {
  readonly process;
  output = '';
  private readonly closed;

  constructor(sandbox: Sandbox, args: string[] = []) {
    this.process = sandbox.start(['serve', '--no-open', '--port', '0', ...args]);
    this.closed = once(this.process, 'close');
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on('data', (chunk) => {
        this.output += chunk;
      });
    }
  }

  /** Waits until the server has printed this, and returns the match. */
  async printed(pattern: RegExp): Promise<string> {
    for (let hasEnded = false; ; ) {
      const match = pattern.exec(this.output);
      if (match) return match[0];
      if (hasEnded) throw new Error(`The server ended before it printed ${pattern}:\n${this.output}`);
      hasEnded = await Promise.race([
        once(this.process.stdout, 'data').then(() => false),
        this.closed.then(() => true),
      ]);
    }
  }

  address(): Promise<string> {
    return this.printed(ADDRESS);
  }

  /** The address, once the first harvest is over. */
  async ready(): Promise<string> {
    await this.printed(HARVEST_ENDED);
    return this.address();
  }

  /** Returns the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.process.kill(signal);
    await this.closed;
    return this.process.exitCode;
  }
}
