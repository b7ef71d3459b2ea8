import { eq } from 'drizzle-orm';
import { signals } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { recordFoldersOf } from '@/lib/core/record/record';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { appendSignals, ledgerFile } from '@/lib/signals/ledger/signal';
import { closeTask, judgementInForce, strayEdits } from '@/lib/tasks/close/close';
import { closingOf } from '@/lib/tasks/close/closing';
import { MISSED_PATTERN, OUTSIDE_SCOPE_PATTERN } from '@/lib/tasks/close/delivery';
import { fingerprinter } from '@/lib/tasks/overview/list';
import { type Stint, stintFinder } from '@/lib/tasks/state/activity';
import { loadTasks } from '@/lib/tasks/state/load';
import { isOwnTask, type OpenTask } from '@/lib/tasks/state/open';

function logLoop(open: OpenTask, stint: Stint, pattern: string): void {
  const { pantry, task } = open;
  const { session, indexed } = stint;
  const id = stableId('delivery', session, pattern);
  if (openIndex(pantry).select().from(signals).where(eq(signals.id, id)).get()) return;
  const { workedAt, harness = UNKNOWN } = closingOf(pantry, task, stint);
  const { owner } = identityOf(pantry);
  appendSignals(ledgerFile(recordFoldersOf(pantry, task.project), session, indexed?.startedAt ?? task.startedAt), [
    { id, at: iso(workedAt), kind: 'loop', session, harness, source: 'harvest', pattern, owner },
  ]);
}

/** Judges the project's closed tasks. Returns whether any is still being worked on. */
export async function judgeTasks(pantry: Pantry, location: Location, problems: Problem[]): Promise<boolean> {
  const { tasks, lastSeq, ...loaded } = loadTasks(pantry, location);
  problems.push(...loaded.problems);
  const stintsOf = stintFinder(openIndex(pantry), tasks);
  const fingerprintOf = fingerprinter(pantry, location, problems);
  const isForgotten = loadForgotten(pantry);
  const { ownIds } = identityOf(pantry);
  let isAnyRunning = false;

  for (const task of tasks) {
    const isReadable = task.sessions.every((id) => !loaded.unreadable.has(safeName(id)));
    if (!isReadable || !isOwnTask(task, ownIds) || isForgotten({ id: task.session, project: task.project })) continue;
    const stints = stintsOf(task).filter(({ session }) => !isForgotten({ id: session, project: task.project }));
    const holder = stints.find(({ session }) => session === task.session);
    const closing = holder && closingOf(pantry, task, holder);
    // A bare plan of a session that this machine never saw is a teammate's.
    if (!holder || !closing || (task.facts.length === 0 && closing.harness === undefined)) continue;
    isAnyRunning ||= !closing.isClosed;
    if (!closing.isClosed) continue;

    const open = { pantry, location, session: task.session, task, lastSeq };
    const inForce = judgementInForce(task, closing);
    if (inForce?.outsideScope.length !== 0) {
      for (const stint of stints) if (strayEdits(open, stint).length > 0) logLoop(open, stint, OUTSIDE_SCOPE_PATTERN);
    }
    const judgement = inForce ?? closeTask(open, stints, closing, await fingerprintOf(task));
    if (judgement?.delivery === 'missed') logLoop(open, holder, MISSED_PATTERN);
  }
  return isAnyRunning;
}
