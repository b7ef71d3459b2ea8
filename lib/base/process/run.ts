import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { onExit } from 'signal-exit';
import { x } from 'tinyexec';
import { guardDemo } from '../files/demo-guard';
import type { Machine } from '../machine';

export interface ProcessOptions {
  cwd?: string;
  /** The whole environment. Nothing is inherited, and nothing is added to PATH. */
  env: Machine['env'];
  timeoutMs: number;
  signal?: AbortSignal;
  /** Written to stdin, which is then closed. */
  input?: string;
  /** The program is a command line, for the system's shell. */
  shell?: boolean;
  /** Of stdout. `latin1` keeps every byte apart, for comparing contents that may not be UTF-8. */
  encoding?: 'utf8' | 'latin1';
  /** An output that grows past this many characters loses its beginning. */
  maxOutput?: number;
  /** Gets all output as it comes, in pieces that need not be lines. If it throws, the run is stopped and rejects. */
  onOutput?(text: string, stream: 'stdout' | 'stderr'): void;
  /** What the program leaves in the background goes on, unless the run was stopped. */
  keepsDaemons?: boolean;
  /** The program goes on if this process ends first. */
  outlivesUs?: boolean;
}

export interface ProcessResult {
  /** `null` if it was stopped, or ended by a signal. */
  code: number | null;
  signal: NodeJS.Signals | null;
  stopped: 'timeout' | 'cancelled' | null;
  stdout: string;
  stderr: string;
  /** Both, in the order in which they came. */
  output: string;
  /** Whether `maxOutput` was passed. */
  isCut: boolean;
}

const MAX_OUTPUT = 4 * 1024 * 1024;
/** How long a program has to clean up, as git does with its lock files, between SIGTERM and SIGKILL. */
const GRACE_MS = 2000;
const GRACE_AT_EXIT_MS = 200;
/** A daemon would hold the output open for ever. */
const DRAIN_MS = 500;
const isWindows = process.platform === 'win32';

function killGroup({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (!isWindows) process.kill(-pid, signal);
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // The group has gone already, or only zombies are left.
  }
}

function killBeforeExit(child: ChildProcess): void {
  killGroup(child, 'SIGTERM');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_AT_EXIT_MS);
  killGroup(child, 'SIGKILL');
}

/** No handler of ours runs after SIGKILL, so a shell ends the group if its pipe from us closes. Returns how to call it off. */
function guardAgainstOrphans({ pid }: ChildProcess): () => void {
  if (isWindows || pid === undefined) return () => {};
  const script = `read _ || { kill -s TERM -- -${pid} && sleep 1 && kill -s KILL -- -${pid}; }`;
  const env = { PATH: '/usr/bin:/bin' } as unknown as NodeJS.ProcessEnv;
  const guard = spawn('/bin/sh', ['-c', script], {
    cwd: '/',
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', () => {}).unref();
  return () => guard.kill('SIGKILL');
}

/**
 * Runs a program in a process group of its own, so that it has no terminal to ask on and ends with all that it started.
 * On Windows, `.cmd` shims work. Rejects if the program cannot be started, never for its exit code.
 */
export function runProcess(program: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, shell, signal, input = '', encoding = 'utf8', maxOutput = MAX_OUTPUT } = options;
  const seen = { stdout: '', stderr: '', output: '', isCut: false };
  if (signal?.aborted) return Promise.resolve({ ...seen, code: null, signal: null, stopped: 'cancelled' });

  return new Promise((resolve, reject) => {
    // The demo's pages read its own repositories with git.
    if (shell || program !== 'git') guardDemo(env, { run: program });
    const nodeOptions = { cwd, env: env as NodeJS.ProcessEnv, shell, detached: !isWindows };
    const child = x(program, args, { stdin: input, inheritEnv: false, nodePath: false, nodeOptions })
      .process as ChildProcess;
    let stopped: ProcessResult['stopped'] = null;
    let failure: unknown;

    const stop = (why: ProcessResult['stopped']) => {
      if (stopped) return;
      stopped = why;
      killGroup(child, 'SIGTERM');
      timers.push(setTimeout(killGroup, GRACE_MS, child, 'SIGKILL'));
    };
    const cancel = () => stop('cancelled');
    const fail = (error: unknown) => {
      failure ??= error;
      cancel();
    };
    const timers = [setTimeout(stop, options.timeoutMs, 'timeout')];
    const forgetExit = options.outlivesUs ? null : onExit(() => killBeforeExit(child));
    const dismissGuard = options.outlivesUs ? null : guardAgainstOrphans(child);
    signal?.addEventListener('abort', cancel);

    const keep = (name: 'stdout' | 'stderr' | 'output', text: string) => {
      seen[name] += text;
      if (seen[name].length <= maxOutput) return;
      // Cut at a line's end: half of a secret would get past redaction.
      seen[name] = seen[name].slice(-maxOutput / 2).replace(/^.*\r?\n|^\S{0,4096}/, '');
      seen.isCut = true;
    };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding(name === 'stdout' ? encoding : 'utf8').on('data', (text: string) => {
        keep(name, text);
        keep('output', text);
        try {
          options.onOutput?.(text, name);
        } catch (error) {
          fail(error);
        }
      });
    }

    const hangUp = () => {
      for (const stream of child.stdio) stream?.destroy();
    };
    child.on('error', fail);
    child.on('exit', () => {
      clearTimeout(timers[0]);
      // `setImmediate` lets what is waiting in the pipes be read first, however late the timer is.
      timers.push(setTimeout(() => setImmediate(hangUp), DRAIN_MS));
    });
    child.on('close', (code, endedBy) => {
      for (const timer of timers) clearTimeout(timer);
      forgetExit?.();
      dismissGuard?.();
      signal?.removeEventListener('abort', cancel);
      if (stopped || !options.keepsDaemons) killGroup(child, 'SIGKILL');
      if (failure) reject(failure);
      else resolve({ ...seen, code: stopped ? null : code, signal: endedBy, stopped });
    });
  });
}

/** How a run ended, in a few words. */
export function endingOf({ code, signal, stopped }: ProcessResult): string {
  if (stopped) return stopped === 'timeout' ? 'timed out' : 'cancelled';
  return signal ? `ended by ${signal}` : `exit code ${code}`;
}
