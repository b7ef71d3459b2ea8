import { installedEntry } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';

/** A harness writes the end of its transcript after its last hook, so the harvest waits a moment before it starts. */
const WAIT = 'data:text/javascript,await new Promise((done) => setTimeout(done, 1000))';

/** Starts a harvest that outlives the hook and the harness. */
export function startCloseHarvest({ packageRoot, env, home }: Pantry): void {
  // Loaded here, since no other hook needs it.
  const { spawn } = process.getBuiltinModule('node:child_process');
  spawn(process.execPath, ['--import', WAIT, installedEntry(packageRoot), 'harvest'], {
    cwd: home,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  }).unref();
}
