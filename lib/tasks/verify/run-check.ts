// The only place where a command from a plan is run. Nothing but `task verify` may import it.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { systemCode } from '@/lib/base/errors';
import type { Machine } from '@/lib/harness/harness';

const KEPT_CHARACTERS = 64 * 1024;
const DRAIN_MS = 500;
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const isWindows = process.platform === 'win32';

export interface CheckRun {
  exitCode: number | null;
  timedOut: boolean;
  ms: number;
  /** The end of stdout and stderr together. Not yet redacted. */
  output: string;
}

interface CheckOptions {
  cwd: string;
  env: Machine['env'];
  timeoutMs: number;
}

function spawnCheck(command: string, { cwd, env }: CheckOptions): ChildProcess {
  const options = { cwd, env: env as NodeJS.ProcessEnv, windowsHide: true };
  if (isWindows) return spawn(command.replaceAll('\n', ' && '), { ...options, shell: true, stdio: 'pipe' });
  // In a check of several lines, a failure in any of them counts. Its own process group lets it be ended whole.
  return spawn('/bin/sh', [command.includes('\n') ? '-ec' : '-c', command], { ...options, detached: true });
}

/** Ends the check and whatever it started. */
function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (isWindows) {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    // The group has gone already; macOS says EPERM when only zombies are left.
    if (systemCode(error) !== 'ESRCH' && systemCode(error) !== 'EPERM') throw error;
  }
}

export function runCheck(command: string, options: CheckOptions): Promise<CheckRun> {
  const began = performance.now();
  const child = spawnCheck(command, options);
  child.stdin?.end();
  let output = '';
  let timedOut = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      // Cut at a line's end: half of a secret would get past redaction.
      if (output.length > 2 * KEPT_CHARACTERS) output = output.slice(-KEPT_CHARACTERS).replace(/^.*\n|^\S{0,4096}/, '');
    });
  }

  const timer = setTimeout(() => {
    timedOut = true;
    killTree(child);
  }, options.timeoutMs);
  const passOn = (signal: NodeJS.Signals) => {
    killTree(child);
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.once(signal, passOn);

  // A server left in the background would hold the output open for ever.
  child.once('exit', () => {
    clearTimeout(timer);
    setTimeout(() => {
      killTree(child);
      child.stdout?.destroy();
      child.stderr?.destroy();
    }, DRAIN_MS).unref();
  });

  return new Promise((resolve) => {
    const finish = (exitCode: number | null) => {
      clearTimeout(timer);
      for (const signal of INTERRUPTS) process.off(signal, passOn);
      resolve({ exitCode, timedOut, ms: Math.round(performance.now() - began), output });
    };
    child.once('close', finish);
    child.once('error', (error) => {
      output += error.message;
      finish(null);
    });
  });
}
