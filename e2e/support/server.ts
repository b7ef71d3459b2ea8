import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import type { Sandbox } from './sandbox';

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+/;
const LINK = /http:\/\/127\.0\.0\.1:\d+\S*(?= )/;
const HARVEST_ENDED = /\d proposals?\.|The harvest failed/;

/** `fetch` lets a caller choose neither the Host header nor a path with dots in it. */
export async function request(url: string, headers: http.OutgoingHttpHeaders = {}, method = 'GET') {
  const path = url.replace(ADDRESS, '');
  const [response]: http.IncomingMessage[] = await once(http.request(url, { path, headers, method }).end(), 'response');
  if (!response) throw new Error(`${url} did not answer.`);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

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

  /** What the server printed: it logs a browser in. */
  link(): Promise<string> {
    return this.printed(LINK);
  }

  /** What logs a script in. */
  async headers(): Promise<{ authorization: string }> {
    return { authorization: `Bearer ${new URL(await this.link()).searchParams.get('token')}` };
  }

  /** Asks for a path, logged in. */
  async fetch(path: string): Promise<Response> {
    return fetch(`${await this.address()}${path}`, { headers: await this.headers() });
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
