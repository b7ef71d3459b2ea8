// At a session's close, compares what it delivered with its definition of done.

import path from 'node:path';
import { count, eq, max } from 'drizzle-orm';
import { sessions, signals } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { listFolder, stampOf, statIfExists } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { recordFoldersOf } from '@/lib/core/record/record';
import { sessionsOf } from '@/lib/history/sessions/clone';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { appendSignals, ledgerFile } from '@/lib/signals/ledger/signal';
import { closeTask, judgementInForce, strayEdits } from '@/lib/tasks/close/close';
import { closingOf } from '@/lib/tasks/close/closing';
import { MISSED_PATTERN, OUTSIDE_SCOPE_PATTERN } from '@/lib/tasks/close/delivery';
import { planFolders, sessionInName } from '@/lib/tasks/contract/plan-file';
import { projectsWithPlans } from '@/lib/tasks/contract/projects';
import { fingerprinter } from '@/lib/tasks/overview/list';
import { type Stint, stintFinder } from '@/lib/tasks/state/activity';
import { loadTasks } from '@/lib/tasks/state/load';
import { isOwnTask, type OpenTask } from '@/lib/tasks/state/open';
import type { Stage } from './stage';

const CACHE = 'delivery';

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
async function judgeProject(pantry: Pantry, location: Location, problems: Problem[]): Promise<boolean> {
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

/** Changes whenever a plan, a log or a session of the project does. */
function stampOfProject(pantry: Pantry, location: Location): string {
  const activity = openIndex(pantry)
    .select({ lastAt: max(sessions.lastAt), all: count() })
    .from(sessions)
    .where(sessionsOf(location.project))
    .get();
  const files = planFolders(pantry, location).flatMap((folder) =>
    listFolder(folder)
      .filter(sessionInName)
      .flatMap((name) => statIfExists(path.join(folder, name)) ?? []),
  );
  return stableId(JSON.stringify(activity), ...files.map(stampOf));
}

export const compareDelivery: Stage = async (pantry) => {
  const db = openIndex(pantry);
  const problems: Problem[] = [];
  for (const project of projectsWithPlans(pantry, problems)) {
    try {
      const location = locateProject(project);
      const stamp = stampOfProject(pantry, location);
      if (readCache(db, CACHE, project) === stamp) continue;
      const known = problems.length;
      const isAnyRunning = await judgeProject(pantry, location, problems);
      // A running session closes with no change to any file, and a problem has to be reported every time.
      if (!isAnyRunning && problems.length === known) writeCache(db, CACHE, project, stamp);
    } catch (error) {
      problems.push({ path: project, reason: messageOf(error) });
    }
  }
  return problems;
};
