// Takes words out of a project's runs and backlog.
import { isDeepStrictEqual } from 'node:util';
import { PantryError } from '@/lib/base/errors';
import { mapTexts } from '@/lib/base/files/map-texts';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { withWildcards } from '@/lib/core/privacy/redact';
import { roleLogFile } from '@/lib/runs/roles/log';
import { approvalOf, approve } from '@/lib/runs/state/approvals';
import { readItems, writeItem } from '@/lib/runs/state/backlog-file';
import { mapWords, type Run } from '@/lib/runs/state/run';
import { loadRuns, runFile, saveRun } from '@/lib/runs/state/store';
import { contractId } from '@/lib/tasks/state/receipt';
import { applyChange, editLines } from '../forget/edit-lines';
import type { Cleaner } from './task-files';

type Redact = Cleaner['prose'];

function scrubLog(file: string, redact: Redact, newIds: ReadonlyMap<string, string>): void {
  const isSaid = /^(?:text|goal|reason|refusal|probes)$/;
  const scrubbed = (text: string, key: string) => (isSaid.test(key) ? redact(text) : (newIds.get(text) ?? text));
  editLines(file, (line) => mapTexts(line, scrubbed)).forEach(applyChange);
}

/** Returns the new id of each contract that only lost words of its goal: that is still the one that was approved. */
function scrubBacklog(pantry: Pantry, project: string, { prose, check }: Cleaner): Map<string, string> {
  const newIds = new Map<string, string>();
  for (const item of readItems(pantry, project)) {
    const { goal, type, checks, scope } = item.contract;
    const said = { goal: prose(goal), ...(type !== null && { type: prose(type) }) };
    const binding = { checks: checks.map(check), scope: scope.map((line) => withWildcards(check(line))) };
    const contract = { ...item.contract, ...said, ...binding };
    if (isDeepStrictEqual(contract, item.contract)) continue;
    writeItem(pantry, item, { ...said, ...binding });
    if (!isDeepStrictEqual(binding, { checks, scope })) continue;
    newIds.set(contractId(item.contract), contractId(contract));
    const choice = approvalOf(pantry, item);
    if (choice) approve(pantry, { ...item, contract }, choice);
  }
  return newIds;
}

/** A run that is running would write its words back. If it `mayHoldOne`, this throws, and the next harvest tries again. */
export function scrubRuns(pantry: Pantry, project: string, cleaner: Cleaner, mayHoldOne: (run: Run) => boolean): void {
  const redact = cleaner.prose;
  withLock(pantry, 'runs', () => {
    const runs = loadRuns(pantry, project);
    const running = runs.find((run) => run.status === 'running' && mayHoldOne(run));
    if (running)
      throw new PantryError('conflict', `${running.id} is running, so its project's runs wait until it ends.`);
    const newIds = scrubBacklog(pantry, project, cleaner);
    for (const run of runs.filter(({ status }) => status !== 'running')) {
      const clean = { ...mapWords(run, redact), contractId: newIds.get(run.contractId) ?? run.contractId };
      if (!isDeepStrictEqual(clean, run)) saveRun(pantry, clean);
      scrubLog(runFile(pantry, run, 'output.jsonl'), redact, newIds);
    }
    scrubLog(roleLogFile(pantry, project), redact, newIds);
  });
}
