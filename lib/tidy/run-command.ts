import { spawn } from 'node:child_process';
import { messageOf } from '@/lib/base/errors';
import { stopGroup, unattended } from '@/lib/base/git/run';
import { redactText } from '@/lib/core/privacy/redact';
import type { TidyCommand } from './commands';
import type { Fix } from './history';
import type { Site } from './site';

const TIME_LIMIT_MINUTES = 10;
const OUTPUT_KEPT = 8000;
const LINES_SHOWN = 5;

/** Says how the command failed, or `null` if it did not. */
function failureOf({ project, env }: Site, command: string): Promise<string | null> {
  return new Promise((resolve) => {
    const child = spawn(command, {
      cwd: project,
      env: unattended(env),
      shell: true,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    const collect = (text: string) => {
      output = (output + text).slice(-OUTPUT_KEPT);
    };
    const finish = (failure: string | null) => {
      clearTimeout(timer);
      process.off('exit', stop);
      for (const stream of child.stdio) stream?.destroy();
      resolve(failure && [failure, ...output.trim().split('\n').slice(-LINES_SHOWN)].join('\n').trim());
    };
    const stop = () => {
      stopGroup(child);
      finish(`Stopped after ${TIME_LIMIT_MINUTES} minutes.`);
    };
    const timer = setTimeout(stop, TIME_LIMIT_MINUTES * 60_000);
    process.once('exit', stop);
    child.stdout.setEncoding('utf8').on('data', collect);
    child.stderr.setEncoding('utf8').on('data', collect);
    child.on('error', (error) => finish(messageOf(error)));
    // Not `close`: a daemon that the command leaves behind would hold its output open.
    child.on('exit', (code, signal) => setImmediate(finish, code === 0 ? null : `Exited with ${code ?? signal}.`));
  });
}

/** Runs the approved ones in order, in the main checkout. The rest of a step is skipped once a command of it is not done. */
export async function runCommands(
  site: Site,
  commands: readonly TidyCommand[],
  onStart: (name: string) => void,
): Promise<Fix[]> {
  const fixes: Fix[] = [];
  const brokenSteps = new Set<string | null>();
  for (const { id, step, command, shown, approved } of commands) {
    const name = redactText(site.pantry, shown);
    if (!approved) {
      fixes.push({ name, outcome: 'skipped', detail: `Not approved on this machine (tidy --approve ${id}).` });
    } else if (step !== null && brokenSteps.has(step)) {
      fixes.push({ name, outcome: 'skipped', detail: 'An earlier command of its step did not succeed.' });
    } else {
      onStart(name);
      const failure = await failureOf(site, command).catch(messageOf);
      fixes.push({ name, outcome: failure ? 'failed' : 'done', detail: redactText(site.pantry, failure ?? 'Ran.') });
    }
    if (fixes.at(-1)?.outcome !== 'done') brokenSteps.add(step);
  }
  return fixes;
}
