import { type StdioOptions, spawn } from 'node:child_process';
import { PantryError } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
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

/** Starts one of the product's commands in a process that outlives this one, which `runProcess` cannot. */
export function spawnDetached(pantry: Pantry, args: string[], stdio: StdioOptions) {
  guardDemo(pantry.env, { run: args.join(' ') });
  return spawn(process.execPath, [installedEntry(pantry.packageRoot), ...args], {
    cwd: pantry.home,
    env: { ...pantry.env, PANTRY_SIGNALS_HOME: pantry.home } as unknown as NodeJS.ProcessEnv,
    detached: true,
    windowsHide: true,
    stdio,
  });
}

/** Resolves once the run holds its lease. */
export function launchRun(pantry: Pantry, launch: Launch): Promise<string> {
  const child = spawnDetached(pantry, ['run', '--launched', 'item'], ['ignore', 'ignore', 'ignore', 'ipc']);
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
