import { PantryError } from '@/lib/base/errors';
import { safeName } from '@/lib/base/files/names';
import { shellWord } from '@/lib/base/shell/quote';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { loadTasks, type ProjectTasks, type Task } from './load';
import { hasCleanPass, progressOf } from './progress';
import { isManualSession, knownLineage } from './sessions';

/** What every verb works on: a task, and the session and checkout that it is seen from. */
export interface OpenTask {
  pantry: Pantry;
  location: Location;
  session: string;
  task: Task;
  lastSeq: number;
}

export type TaskTest = (task: Task) => boolean;

/** The task that a session is on, if any. Throws if its plan or log cannot be read. */
export function taskOfSession({ bySession, unreadable }: ProjectTasks, session: string): Task | undefined {
  const task = bySession.get(safeName(session));
  const error = [session, ...(task?.sessions ?? [])].map((id) => unreadable.get(safeName(id))).find(Boolean);
  if (error) throw error;
  return task;
}

/** A shared record also holds teammates' tasks. One that names no owner counts as the owner's. */
export function isOwnTask({ facts }: Task, ownIds: readonly string[]): boolean {
  const owner = facts.findLast((fact) => fact.owner !== undefined)?.owner;
  return owner === undefined || ownIds.includes(owner);
}

export function isUnfinished(task: Task): boolean {
  return !task.isSetAside && !hasCleanPass(progressOf(task));
}

/** The only one of `tasks`. With several it lists them, and never picks. */
export function onlyOne(tasks: readonly Task[], flag: string): Task | undefined {
  if (tasks.length <= 1) return tasks[0];
  const lines = tasks.slice(0, 10).map(({ session, contract }) => `  ${flag} ${shellWord(session)}  ${contract.goal}`);
  throw new PantryError('refused', [`${tasks.length} tasks could be meant. Name one:`, ...lines].join('\n'));
}

/** Those that pass the test or, if none does, all of them. */
export function preferring(tasks: readonly Task[], test: TaskTest): readonly Task[] {
  return tasks.some(test) ? tasks.filter(test) : tasks;
}

function soleTask(location: Location, { tasks, unreadable }: ProjectTasks, fits: TaskTest): Task {
  // The unreadable one might be the one that is meant.
  const [error] = unreadable.values();
  if (error) throw error;
  const owner = readConnection(location)?.owner;
  const own = tasks.filter((task) => !task.isSetAside && (!owner || isOwnTask(task, [owner])));
  const fitting = preferring(own, fits);
  const [latest] = fitting;
  const task =
    latest && isManualSession(location, latest.session)
      ? latest
      : onlyOne(preferring(fitting, isUnfinished), '--session');
  if (task) return task;
  throw new PantryError('not-found', 'This project has no task. Begin one with: pantry-signals task start --goal "…"');
}

/** The session's task or, with no session, the only one that can be meant. One that `fits` comes first. */
export function openTask(
  pantry: Pantry,
  location: Location,
  named: string | null,
  fits: TaskTest = () => true,
): OpenTask {
  const loaded = loadTasks(pantry, location);
  const session = named ?? soleTask(location, loaded, fits).session;
  // A fork or a child works on the task of the session that it came from.
  for (const holder of [session, ...knownLineage(pantry, location, session).map((state) => state.session)]) {
    const task = taskOfSession(loaded, holder);
    if (task) return { pantry, location, session: holder, task, lastSeq: loaded.lastSeq };
  }
  const flag = `--session ${shellWord(session)}`;
  throw new PantryError(
    'not-found',
    `Session ${session} has no definition of done here. Write one with: pantry-signals task start ${flag} --goal "…"\nOr take up an earlier task with: pantry-signals task resume ${flag}`,
  );
}
