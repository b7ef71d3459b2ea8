import { spawn } from 'node:child_process';
import { guardDemo } from '@/lib/base/demo-guard';
import { PantryError } from '@/lib/base/errors';
import { installedEntry } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { RunRequest } from './plan';

/** What the `run` command is sent when it is launched, and what it answers. */
export interface Launch {
  project: string;
  request: RunRequest;
  /** Of the plan that was agreed to. */
  token: string;
  isUnattended: boolean;
}
export type Launched = { run: string } | { failure: string };

/** Starts a run in a process that outlives this one, which `runProcess` cannot. Resolves once it holds its lease. */
export function launchRun(pantry: Pantry, launch: Launch): Promise<string> {
  guardDemo(pantry.env, { run: 'run' });
  const child = spawn(process.execPath, [installedEntry(pantry.packageRoot), 'run', '--launched', 'item'], {
    cwd: pantry.home,
    env: { ...pantry.env, PANTRY_SIGNALS_HOME: pantry.home } as unknown as NodeJS.ProcessEnv,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', () => reject(new PantryError('refused', 'The run ended before it began. Try it in a terminal.')));
    child.on('message', (answer: Launched | 'ready') => {
      if (answer === 'ready') return void child.send(launch);
      if ('run' in answer) resolve(answer.run);
      else reject(new PantryError('refused', answer.failure));
      child.disconnect();
      child.unref();
    });
  });
}
