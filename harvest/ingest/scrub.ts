import type { Db } from '@/db/connection';
import { erase } from '@/db/erase';
import { stableId } from '@/lib/files/ids';
import { readCache, writeCache } from '@/lib/pantry/cache';
import type { Pantry } from '@/lib/pantry/pantry';
import { redactDenied } from '@/lib/privacy/redact';

const CACHE = 'deny-list';
const TEXT_COLUMNS = [
  ['prompts', 'text'],
  ['events', 'subject'],
  ['events', 'detail'],
];

/** Applies a changed deny list to what the index already holds, whose transcripts may be gone. */
export function scrubDenied(pantry: Pantry, db: Db): void {
  const { deny } = pantry.config;
  const fingerprint = stableId(...deny);
  if ((readCache(db, CACHE) ?? stableId()) === fingerprint) return;

  const client = db.$client;
  client.function('scrubbed', (text) => (typeof text === 'string' ? redactDenied(pantry, text) : text));
  const dirty = TEXT_COLUMNS.filter(([table, column]) =>
    client.prepare(`SELECT 1 FROM ${table} WHERE ${column} != scrubbed(${column})`).get(),
  );
  if (dirty.length > 0) {
    erase(db, () => {
      for (const [table, column] of dirty) {
        client.exec(`UPDATE ${table} SET ${column} = scrubbed(${column}) WHERE ${column} != scrubbed(${column})`);
      }
    });
  }
  writeCache(db, CACHE, '', fingerprint);
}
