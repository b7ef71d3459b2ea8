import { type Command, InvalidArgumentError } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { hasDone } from '@/lib/tasks/contract/plan-file';
import { currentSession, enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { type OpenTask, openTask, type TaskTest } from '@/lib/tasks/state/open';
import type { JsonOption } from '../output';

export interface VerbOptions extends JsonOption {
  session?: string;
}

export function sessionId(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('A session id cannot be empty.');
  return value.trim();
}

/** For a flag that may be given more than once. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function verb(task: Command, name: string, description: string): Command {
  return task
    .command(name)
    .description(description)
    .option('--session <id>', 'the session (default: the one that this command runs in)', sessionId)
    .option('--json', 'print one JSON value');
}

export function workplace(): { pantry: Pantry; location: Location } {
  return { pantry: openPantry(), location: locateWorkplace(process.cwd()) };
}

/** The task that a command means. In the owner's own terminal, an open session counts only if it has a task. */
export function taskMeant({ session }: VerbOptions): OpenTask {
  const { pantry, location } = workplace();
  if (session !== undefined) return openTask(pantry, location, session);
  const current = currentSession(pantry, location)?.session;
  const counts = current !== undefined && (enclosingHarnesses(pantry).length > 0 || hasDone(pantry, location, current));
  return openTask(pantry, location, counts ? current : null);
}

/** For a verb of the owner's. In their own terminal it means the task that waits for it, whichever session is open. */
export function taskWaiting(options: VerbOptions, waits: TaskTest): OpenTask {
  const { pantry, location } = workplace();
  const isImplied = options.session === undefined && enclosingHarnesses(pantry).length === 0;
  return isImplied ? openTask(pantry, location, null, waits) : taskMeant(options);
}
