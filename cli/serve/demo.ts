import { type ChildProcess, fork } from 'node:child_process';
import { messageOf } from '@/lib/base/errors';
import type { Result } from '@/lib/views/result';

/** Starts the demo for the page's button: as a second server, so that it shares nothing with the owner's. */
export class DemoLauncher {
  private running: { child: ChildProcess; address: Promise<Result<string>> } | null = null;

  constructor(private readonly launcher: string) {}

  start(): Promise<Result<string>> {
    if (this.running) return this.running.address;
    const args = ['serve', '--demo', '--no-open', '--port', '0'];
    const child = fork(this.launcher, args, { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    const address = new Promise<Result<string>>((resolve) => {
      child.on('message', (message) => resolve({ ok: true, value: String(message) }));
      child.on('error', (error) => resolve({ ok: false, message: messageOf(error) }));
      child.on('close', () => {
        this.running = null;
        resolve({ ok: false, message: 'The demo could not start. The terminal says why.' });
      });
    });
    this.running = { child, address };
    return address;
  }

  async stop(): Promise<void> {
    const child = this.running?.child;
    // Losing its parent stops it in good order, which a signal cannot do on Windows.
    if (child?.connected) await new Promise((resolve) => child.once('exit', resolve).disconnect());
  }
}
