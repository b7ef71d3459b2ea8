import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { systemCode } from '@/lib/base/errors';
import { appendLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { readBytes, readText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import { readConnection } from '@/lib/core/projects/connection';
import { ASIDE } from '@/lib/core/record/file-names';
import { checkoutRecord } from '@/lib/core/record/record';
import { type Fact, logBeside, type NewFact } from '../contract/facts';
import { emptyPlanText } from '../contract/plan-file';
import type { OpenTask } from './open';
import { withNotes } from './plan-notes';

const OUT_OF_REACH = ['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST', 'ENOENT'];

/** Whether a write failed because of where it went, as it does outside a sandbox's writable folders. */
export function isOutOfReach(error: unknown): boolean {
  return OUT_OF_REACH.includes(systemCode(error) ?? '');
}

const isSetAside = (plan: string) => path.basename(path.dirname(plan)) === ASIDE;

export function completeFact({ pantry, location, session, task, lastSeq }: OpenTask, stated: NewFact): Fact {
  const owner = readConnection(location)?.owner;
  return { id: randomUUID(), seq: lastSeq + 1, at: iso(pantry.now()), task: task.id, session, owner, ...stated };
}

export function appendFact(log: string, fact: Fact): void {
  appendLines(log, [{ v: FORMAT_VERSION, ...fact }]);
}

/**
 * Adds a fact to the task's log, and brings its plan up to date, after `edit` if there is one. Where the plan is
 * out of reach, or a private record has been set aside, a copy in this checkout takes over. Returns the task as it is afterwards.
 */
export function recordFact(open: OpenTask, stated: NewFact, edit = (plan: string) => plan): OpenTask {
  const fact = completeFact(open, stated);
  const task = { ...open.task, facts: [...open.task.facts, fact] };
  const text = withNotes(edit(readText(task.plan) ?? emptyPlanText(task.session)), task, fact.event);
  const content = readBytes(task.plan)?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  const saveAs = (plan: string): OpenTask => {
    writeFile(plan, content);
    appendFact(logBeside(plan), fact);
    return { ...open, task: { ...task, plan }, lastSeq: fact.seq };
  };

  const inCheckout = path.join(checkoutRecord(open.pantry, open.location).plans, path.basename(task.plan));
  if (isSetAside(inCheckout) && !isSetAside(task.plan)) return saveAs(inCheckout);
  try {
    return saveAs(task.plan);
  } catch (error) {
    if (!isOutOfReach(error) || task.plan === inCheckout) throw error;
    return saveAs(inCheckout);
  }
}
