// The only place where a contract's check is run: by `task verify`, or by a run that the owner approved.
import { messageOf } from '@/lib/base/errors';
import { type ProcessOptions, runProcess } from '@/lib/base/process/run';

const MAX_OUTPUT = 128 * 1024;

export interface CheckRun {
  exitCode: number | null;
  timedOut: boolean;
  ms: number;
  /** The end of stdout and stderr together. Not yet redacted. */
  output: string;
}

/** In a check of several lines, a failure in any of them counts. */
function failingEarly(command: string): string {
  if (!command.includes('\n')) return command;
  return process.platform === 'win32' ? command.replaceAll('\n', ' && ') : `set -e; ${command}`;
}

export async function runCheck(command: string, options: ProcessOptions): Promise<CheckRun> {
  const began = performance.now();
  const { code, stopped, output } = await runProcess(failingEarly(command), [], {
    ...options,
    shell: true,
    maxOutput: MAX_OUTPUT,
  }).catch((error: unknown) => ({ code: null, stopped: null, output: messageOf(error) }));
  return { exitCode: code, timedOut: stopped === 'timeout', ms: Math.round(performance.now() - began), output };
}
