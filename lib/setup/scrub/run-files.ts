// Takes words out of a project's runs and backlog.
import { isDeepStrictEqual } from 'node:util';
import { PantryError } from '@/lib/base/errors';
import { mapTexts } from '@/lib/base/files/map-texts';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { roleLogFile } from '@/lib/runs/roles/log';
import { approvalOf, approve } from '@/lib/runs/state/approvals';
import { readItems, writeItem } from '@/lib/runs/state/backlog-file';
import { mapWords } from '@/lib/runs/state/run';
import { loadRuns, runFile, saveRun } from '@/lib/runs/state/store';
import { contractId } from '@/lib/tasks/state/receipt';
import { applyChange, editLines } from '../forget/edit-lines';

type Redact = (text: string) => string;

function scrubLog(file: string, redact: Redact, newIds: ReadonlyMap<string, string>): void {
  const isSaid = /^(?:text|goal|reason|refusal|probes)$/;
  const scrubbed = (text: string, key: string) => (isSaid.test(key) ? redact(text) : (newIds.get(text) ?? text));
  editLines(file, (line) => mapTexts(line, scrubbed)).forEach(applyChange);
}

/** Returns the new id of each contract that only lost words of its goal: that is still the one that was approved. */
function scrubBacklog(pantry: Pantry, project: string, redact: Redact): Map<string, string> {
  const newIds = new Map<string, string>();
  for (const item of readItems(pantry, project)) {
    const clean = { goal: redact(item.contract.goal), checks: item.contract.checks.map(redact) };
    const contract = { ...item.contract, ...clean };
    if (isDeepStrictEqual(contract, item.contract)) continue;
    writeItem(pantry, item, clean);
    if (!isDeepStrictEqual(clean.checks, item.contract.checks)) continue;
    newIds.set(contractId(item.contract), contractId(contract));
    const choice = approvalOf(pantry, item);
    if (choice) approve(pantry, { ...item, contract }, choice);
  }
  return newIds;
}

export function scrubRuns(pantry: Pantry, project: string, redact: Redact): void {
  withLock(pantry, 'runs', () => {
    const runs = loadRuns(pantry, project);
    // It would write its words back. Throwing has the next harvest try again.
    const running = runs.find(({ status }) => status === 'running');
    if (running)
      throw new PantryError('conflict', `${running.id} is running, so its project's runs wait until it ends.`);
    const newIds = scrubBacklog(pantry, project, redact);
    for (const run of runs) {
      const clean = { ...mapWords(run, redact), contractId: newIds.get(run.contractId) ?? run.contractId };
      if (!isDeepStrictEqual(clean, run)) saveRun(pantry, clean);
      scrubLog(runFile(pantry, run, 'output.jsonl'), redact, newIds);
    }
    scrubLog(roleLogFile(pantry, project), redact, newIds);
  });
}
