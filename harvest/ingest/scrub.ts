import path from 'node:path';
import type { Db } from '@/db/connection';
import { erase } from '@/db/erase';
import { messageOf, type Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { identityOf } from '@/lib/core/pantry/identity';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { allRecords } from '@/lib/core/record/record';
import { applyChange, editLines, type Line } from '@/lib/setup/forget/edit-lines';
import { ledgersOf } from '@/lib/setup/forget/files';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { REJECTION_REASONS } from '@/lib/signals/proposals/proposal';

const CACHE = 'deny-list';
const TEXT_COLUMNS = [
  ['prompts', 'text'],
  ['events', 'subject'],
  ['events', 'detail'],
  ['signals', 'pattern'],
];
/** A signal's words, and those that the owner gave with a verdict. */
const TEXT_KEYS = ['pattern', 'title', 'draft', 'reason'];

function scrubbedLine(pantry: Pantry, line: Line): Line {
  const changes = TEXT_KEYS.flatMap((key) => {
    const text = line[key];
    // Scores count the stock reasons by name.
    if (typeof text !== 'string' || Object.hasOwn(REJECTION_REASONS, text)) return [];
    const clean = redactDenied(pantry, text);
    return clean === text ? [] : [[key, clean] as const];
  });
  return changes.length === 0 ? line : { ...line, ...Object.fromEntries(changes) };
}

/** A teammate's lines are theirs to change. */
function scrubLogsIn(pantry: Pantry, folder: string, listLedgers: () => string[] = () => []): Problem[] {
  const { ownIds } = identityOf(pantry);
  const scrubbed = (line: Line) => (ownIds.includes(String(line.owner)) ? scrubbedLine(pantry, line) : line);
  const scrub = (file: string) => editLines(file, scrubbed).forEach(applyChange);
  try {
    for (const file of listLedgers()) scrub(file);
    withLock(pantry, 'record', () => scrub(path.join(folder, OUTCOME_LOG)));
    return [];
  } catch (error) {
    return [{ path: folder, reason: `the deny list was not applied: ${messageOf(error)}` }];
  }
}

function scrubIndex(pantry: Pantry, db: Db): void {
  const client = db.$client;
  client.function('scrubbed', (text) => (typeof text === 'string' ? redactDenied(pantry, text) : text));
  // Even if no row holds a denied word, the glossary or a free page may have it from a row that is gone.
  erase(db, () => {
    for (const [table, column] of TEXT_COLUMNS) {
      client.exec(`UPDATE ${table} SET ${column} = scrubbed(${column}) WHERE ${column} != scrubbed(${column})`);
    }
  });
}

/** Applies a changed deny list to what is already stored, whose transcripts may be gone. Promotion does the plans. */
export function scrubDenied(pantry: Pantry, db: Db): Problem[] {
  const fingerprint = stableId(...pantry.config.deny);
  if (readCache(db, CACHE, 'logs') === fingerprint) return [];

  const problems = [
    ...scrubLogsIn(pantry, pantry.home),
    ...allRecords(pantry).flatMap((record) => scrubLogsIn(pantry, record.signals, () => ledgersOf(record))),
  ];
  // A ledger that cannot be written is tried again each time, but the index need not be.
  if (readCache(db, CACHE, 'index') !== fingerprint) scrubIndex(pantry, db);
  writeCache(db, CACHE, 'index', fingerprint);
  if (problems.length === 0) writeCache(db, CACHE, 'logs', fingerprint);
  return problems;
}
