// A project may be marked private after its signals were logged.
import { and, eq, notInArray } from 'drizzle-orm';
import { signals } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { homeRecord, recordsOfProject } from '@/lib/core/record/record';
import { applyChange, editLines, type Line } from '@/lib/setup/forget/edit-lines';
import { ledgersOf } from '@/lib/setup/forget/files';
import { ownSignals } from '@/lib/signals/ledger/list';
import { PRIVATE_PATTERN } from '@/lib/signals/ledger/signal';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { FINISH_LINE_PATTERNS } from '../kinds/loop/finish-line';
import { isPrivate } from './private-text';

/** The product's own words, which quote nobody. */
const HARMLESS = [PRIVATE_PATTERN, ...FINISH_LINE_PATTERNS];

function blankLedgers(pantry: Pantry, project: string): void {
  const { ownIds } = identityOf(pantry);
  for (const record of [...recordsOfProject(pantry, project), homeRecord(pantry, null)]) {
    const tells = (line: Line) =>
      (record.project ?? line.project) === project &&
      ownIds.includes(String(line.owner)) &&
      !HARMLESS.includes(String(line.pattern));
    for (const file of ledgersOf(record))
      editLines(file, (line) => (tells(line) ? { ...line, pattern: PRIVATE_PATTERN } : line)).forEach(applyChange);
  }
}

/** Takes the patterns out of the owner's ledger lines about private projects. The signals still count. */
export function blankPrivateSignals(pantry: Pantry): Problem[] {
  syncLedgers(pantry);
  const db = openIndex(pantry);
  const isTelling = and(ownSignals(pantry), notInArray(signals.pattern, HARMLESS));
  const rows = db.selectDistinct({ project: signals.project }).from(signals).where(isTelling).all();
  return rows.flatMap(({ project }) => {
    if (project === null || !isPrivate(pantry, project)) return [];
    try {
      withLock(pantry, 'record', () => blankLedgers(pantry, project));
      db.update(signals)
        .set({ pattern: PRIVATE_PATTERN })
        .where(and(isTelling, eq(signals.project, project)))
        .run();
      return [];
    } catch (error) {
      return { path: project, reason: `its ledgers still hold patterns: ${messageOf(error)}` };
    }
  });
}
