import type { Command } from 'commander';
import { utcDate } from '@/lib/base/time';
import { listTasks, type TaskSummary } from '@/lib/tasks/overview/list';
import { logEntries, logLine } from '@/lib/tasks/overview/log-line';
import { type JsonOption, print, warnOf } from '../output';
import { table } from '../table';
import { workplace } from './verb';

/** The project's tasks. What could not be read goes to stderr, and makes the exit code 1. */
async function tasksHere(): Promise<TaskSummary[]> {
  const { pantry, location } = workplace();
  const { tasks, problems } = await listTasks(pantry, location.project);
  warnOf(problems);
  if (problems.length > 0) process.exitCode = 1;
  return tasks;
}

export function defineList(task: Command): void {
  task
    .command('list')
    .description("List this project's tasks, the most recent first")
    .option('--json', 'print one JSON value')
    .action(async (options: JsonOption) => {
      const tasks = (await tasksHere()).map(
        ({ id, session, sessions, plan, state, idle, status, closed, contract, next, updatedAt }) => ({
          id,
          session,
          sessions,
          plan,
          state,
          idle,
          status,
          delivery: closed?.delivery ?? null,
          contract,
          next,
          date: utcDate(updatedAt),
        }),
      );
      print(options, tasks, () => {
        if (tasks.length === 0)
          return process.exitCode ? [] : 'No task yet. Begin one with: pantry-signals task start --goal "…"';
        return table(
          ['Date', 'Session', 'State', 'At close', 'Goal'],
          tasks.map(({ date, session, state, idle, delivery, contract }) => [
            date,
            session,
            idle ?? state,
            delivery ?? '',
            contract.goal,
          ]),
        );
      });
    });
}

export function defineLog(task: Command): void {
  task
    .command('log')
    .alias('export')
    .description('Export the finished tasks, one log line each')
    .option('--json', 'print one JSON value')
    .action(async (options: JsonOption) => {
      const entries = logEntries(await tasksHere());
      if (options.json || entries.length > 0) print(options, entries, () => entries.map(logLine));
      else if (!process.exitCode) console.error('No task has finished yet.');
    });
}
