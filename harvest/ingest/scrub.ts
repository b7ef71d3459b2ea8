import type { Db } from '@/db/connection';
import { erase } from '@/db/erase';
import { messageOf, type Problem } from '@/lib/errors/errors';
import { stableId } from '@/lib/files/ids';
import { applyChange, editLines } from '@/lib/forget/edit-lines';
import { ledgersOf } from '@/lib/forget/files';
import { readCache, writeCache } from '@/lib/pantry/cache';
import { identityOf } from '@/lib/pantry/identity';
import type { Pantry } from '@/lib/pantry/pantry';
import { redactDenied } from '@/lib/privacy/redact';
import { allRecords } from '@/lib/record/record';

const CACHE = 'deny-list';
const TEXT_COLUMNS = [
  ['prompts', 'text'],
  ['events', 'subject'],
  ['events', 'detail'],
  ['signals', 'pattern'],
];

/** A teammate's lines are theirs to change. */
function scrubLedgers(pantry: Pantry): Problem[] {
  const { ownIds } = identityOf(pantry);
  const scrubbed = (line: Record<string, unknown>) => {
    const isOwn = typeof line.pattern === 'string' && ownIds.includes(String(line.owner));
    const pattern = isOwn ? redactDenied(pantry, String(line.pattern)) : line.pattern;
    return pattern === line.pattern ? line : { ...line, pattern };
  };
  return allRecords(pantry).flatMap((record) => {
    try {
      for (const file of ledgersOf(record)) editLines(file, scrubbed).forEach(applyChange);
      return [];
    } catch (error) {
      return { path: record.signals, reason: `the deny list was not applied: ${messageOf(error)}` };
    }
  });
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
  if (readCache(db, CACHE, 'ledgers') === fingerprint) return [];

  const problems = scrubLedgers(pantry);
  // A ledger that cannot be written is tried again each time, but the index need not be.
  if (readCache(db, CACHE, 'index') !== fingerprint) scrubIndex(pantry, db);
  writeCache(db, CACHE, 'index', fingerprint);
  if (problems.length === 0) writeCache(db, CACHE, 'ledgers', fingerprint);
  return problems;
}
