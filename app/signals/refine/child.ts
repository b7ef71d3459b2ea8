import path from 'node:path';
import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { FromChild, JobInput, JobName, JobOutput, RunState } from '@/lib/views/refine';

interface Controls {
  signal?: AbortSignal;
  onProgress?(state: RunState): void;
}

/** Does one of refine's jobs in a process of its own, so that pages stay quick while it harvests. */
export function inChild<Name extends JobName>(
  pantry: Pantry,
  name: Name,
  input: JobInput<Name>,
  { signal, onProgress }: Controls = {},
): Promise<JobOutput<Name>> {
  // Given an import, the bundler would look for the program to fork.
  const { fork } = process.getBuiltinModule('node:child_process');
  const launcher = path.join(pantry.packageRoot, 'bin', 'pantry-signals.cjs');
  const child = fork(launcher, ['serve', '--refine-child'], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  return new Promise((resolve, reject) => {
    child.on('message', (message: FromChild<Name>) => {
      if ('progress' in message) onProgress?.(message.progress);
      else if (message.ok) resolve(message.value);
      else reject(message.code ? new PantryError(message.code, message.message) : new Error(message.message));
    });
    child.on('error', reject);
    child.on('close', (code, endedBy) => reject(new Error(`Refine ended early (${endedBy ?? `exit code ${code}`}).`)));
    child.send({ name, input });
    signal?.addEventListener('abort', () => child.connected && child.send('stop'));
  });
}
