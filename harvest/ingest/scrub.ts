import type { Db } from '@/db/connection';
import { erase } from '@/db/erase';
import type { Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { scrubFiles } from '@/lib/setup/scrub/denied';

const CACHE = 'deny-list';
const TEXT_COLUMNS = [
  ['prompts', 'text'],
  ['events', 'subject'],
  ['events', 'detail'],
  ['signals', 'pattern'],
];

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
  if (readCache(db, CACHE, 'files') === fingerprint) return [];

  const problems = scrubFiles(pantry);
  // A ledger that cannot be written is tried again each time, but the index need not be.
  if (readCache(db, CACHE, 'index') !== fingerprint) scrubIndex(pantry, db);
  writeCache(db, CACHE, 'index', fingerprint);
  if (problems.length === 0) writeCache(db, CACHE, 'files', fingerprint);
  return problems;
}
