// Bundled into the plugins for harnesses that have no command hooks. It runs inside the harness, where a throw would
// block the tool, and an import of a moved install would stop the harness from booting. So it only starts the launcher.
import { spawn } from 'node:child_process';
import type { Reply } from '../harness/wire';

/** `init` puts this at the top of the plugin: the launcher with its arguments. */
declare const HOOK_COMMAND: [string, ...string[]];

const TIME_LIMIT_MS = 10_000;

/** Runs the hook. Whatever goes wrong, the reply is empty and the session goes on. */
export function forward(payload: object): Promise<Reply> {
  return new Promise<string>((resolve, reject) => {
    const [program, ...args] = HOOK_COMMAND;
    const input = JSON.stringify(payload);
    const hook = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], timeout: TIME_LIMIT_MS, windowsHide: true });
    let output = '';
    hook.stdout.setEncoding('utf8').on('data', (chunk) => {
      output += chunk;
    });
    hook.on('error', reject).on('close', () => resolve(output));
    hook.stdin.on('error', reject).end(input);
  })
    .then((output): Reply => JSON.parse(output || '{}'))
    .catch(() => ({}));
}

/** A session in a long-lived server never ends. It counts as closed once it has been quiet for this long. */
const QUIET_MS = 5 * 60_000;

/** Calls `close` for each session that has gone quiet, and for the rest on `closeAll`. */
export function closeWhenQuiet(close: (session: string) => Promise<unknown>) {
  const timers = new Map<string, NodeJS.Timeout | undefined>();
  const closeNow = (session: string) => {
    clearTimeout(timers.get(session));
    timers.delete(session);
    return close(session);
  };
  return {
    busy(session: string): void {
      clearTimeout(timers.get(session));
      timers.set(session, undefined);
    },
    idle(session: string): void {
      clearTimeout(timers.get(session));
      timers.set(session, setTimeout(closeNow, QUIET_MS, session).unref());
    },
    closeAll: () => Promise.all([...timers.keys()].map(closeNow)),
  };
}
