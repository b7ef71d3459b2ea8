import { messageOf } from '@/lib/base/errors';
import { unattended } from '@/lib/base/git/unattended';
import { runProcess } from '@/lib/base/process/run';
import { redactText } from '@/lib/core/privacy/redact';
import type { TidyCommand } from './commands';
import type { Fix } from './history';
import type { Site } from './site';

const TIME_LIMIT_MINUTES = 10;
const MAX_OUTPUT = 16_000;
const LINES_SHOWN = 5;

/** Says how the command failed, or `null` if it did not. */
async function failureOf({ project, env }: Site, command: string): Promise<string | null> {
  const { code, signal, stopped, output } = await runProcess(command, [], {
    cwd: project,
    env: unattended(env),
    shell: true,
    timeoutMs: TIME_LIMIT_MINUTES * 60_000,
    maxOutput: MAX_OUTPUT,
    keepsDaemons: true,
  });
  if (code === 0) return null;
  const failure = stopped ? `Stopped after ${TIME_LIMIT_MINUTES} minutes.` : `Exited with ${code ?? signal}.`;
  return [failure, ...output.trim().split('\n').slice(-LINES_SHOWN)].join('\n').trim();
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
