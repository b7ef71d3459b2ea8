import { oneLine } from '@/lib/base/files/markdown';
import { utcDate } from '@/lib/base/time';
import { counted } from '@/lib/base/wording/counts';
import type { Delivery, Receipt } from '../contract/facts';
import { outcomeOf } from '../state/receipt';
import type { TaskStatus } from '../verify/assess';
import type { TaskSummary } from './list';

export interface LogEntry {
  date: string;
  task: string;
  status: TaskStatus;
  delivery: Delivery | null;
  type: string | null;
  model: string | null;
  sessions: number;
  runs: number;
  /** `null` if no check was ever run. */
  firstTry: boolean | null;
  commit: string | null;
  goal: string;
}

/** Whether the first run of a task's checks passed. `null` if there was none. */
export function passedFirstTry(receipts: readonly Receipt[]): boolean | null {
  const first = receipts.map(outcomeOf).find((outcome) => outcome !== 'not verified');
  return first === undefined ? null : first === 'passed';
}

/** The finished tasks, oldest first: those that are complete, and those whose last session has closed. */
export function logEntries(tasks: readonly TaskSummary[]): LogEntry[] {
  return tasks
    .filter(({ state, closed, isSetAside }) => state === 'complete' || closed !== null || isSetAside)
    .toReversed()
    .sort((a, b) => a.updatedAt - b.updatedAt)
    .map((task) => ({
      date: utcDate(task.updatedAt),
      task: task.id,
      status: task.status,
      delivery: task.closed?.delivery ?? null,
      type: task.contract.type,
      model: task.closed?.model ?? null,
      sessions: task.sessions.length,
      runs: task.receipts.length,
      firstTry: passedFirstTry(task.receipts),
      commit: task.receipt?.commit ?? null,
      goal: task.contract.goal,
    }));
}

/** Always eight columns. The goal comes last, since it may hold anything. */
export function logLine({ date, status, type, model, sessions, runs, firstTry, goal }: LogEntry): string {
  const tries = firstTry === null ? 'no check run' : `first try ${firstTry ? 'passed' : 'failed'}`;
  const names = [type, model].map((name) => name?.replaceAll('|', '/') ?? '-');
  return oneLine([date, status, ...names, counted(sessions, 'session'), counted(runs, 'run'), tries, goal].join(' | '));
}
