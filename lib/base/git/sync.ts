import type { Repo } from './run';
import { unattended } from './unattended';

/** The output of a short, local question, for hooks and other callers that cannot await. `null` if git fails. */
export function gitSync({ cwd, env }: Repo, args: readonly string[], timeout = 60_000): string | null {
  // Loaded here, since most runs of a hook start no process.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const options = {
    cwd,
    env: unattended(env) as NodeJS.ProcessEnv,
    encoding: 'utf8',
    timeout,
    windowsHide: true,
  } as const;
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=', ...args], options);
  return status === 0 ? stdout : null;
}
