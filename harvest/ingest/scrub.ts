import type { Db } from '@/db/connection';
import { erase } from '@/db/erase';
import type { Problem } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import { scrubFiles } from '@/lib/setup/scrub/denied';
import { scrubSecretsInFiles } from '@/lib/setup/scrub/secrets';

const CACHE = 'deny-list';
const TEXT_COLUMNS = [
  ['prompts', 'text'],
  ['events', 'subject'],
  ['events', 'detail'],
  ['signals', 'pattern'],
];

function defineScrubbed(db: Db, redact: (text: string) => string): void {
  db.$client.function('scrubbed', (text) => (typeof text === 'string' ? redact(text) : text));
}

function scrubIndex(db: Db): void {
  const client = db.$client;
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
  defineScrubbed(db, (text) => redactDenied(pantry, text));
  // A ledger that cannot be written is tried again each time, but the index need not be. Even if no row holds a denied
  // word, the glossary or a free page may have it from a row that is gone.
  if (readCache(db, CACHE, 'index') !== fingerprint) scrubIndex(db);
  writeCache(db, CACHE, 'index', fingerprint);
  if (problems.length === 0) writeCache(db, CACHE, 'files', fingerprint);
  return problems;
}

/** Takes out the secrets that an earlier release's rules missed. Promotion does the proposals. */
export function scrubMissedSecrets(pantry: Pantry, db: Db): Problem[] {
  const problems = scrubSecretsInFiles(pantry);
  defineScrubbed(db, (text) => redactSecrets(text, 'index'));
  const holdsOne = ([table, column]: string[]) =>
    db.$client.prepare(`SELECT 1 FROM ${table} WHERE ${column} != scrubbed(${column})`).get();
  if (TEXT_COLUMNS.some(holdsOne)) scrubIndex(db);
  return problems;
}
