// A new version of an adapter reads its transcripts again. Those that were swept cannot be, so their text is judged.
import { crc32 } from 'node:zlib';
import type { Db } from '@/db/connection';
import { uniqueBy } from '@/lib/base/collections';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { isEnveloped } from '@/lib/harness/envelopes';
import type { Root } from '@/lib/history/sources/roots';

const CACHE = 'revised-prompts';
const FIRST_HAND = `SELECT seq, source, text FROM prompts WHERE harness = ? AND form = 'prompt' AND provenance IS NOT 'recovered'`;

function dropUntyped({ $client: client }: Db, { harness, store }: Root): void {
  const paths = client.prepare<[string], string>('SELECT path FROM sources WHERE harness = ?').pluck().all(harness.id);
  const readable = new Set(paths.map((path) => crc32(path)));
  const rows = client.prepare<[string], { seq: number; source: number; text: string }>(FIRST_HAND).all(harness.id);
  const drop = client.prepare('DELETE FROM prompts WHERE seq = ?');
  for (const { seq, source, text } of rows) {
    if (!readable.has(source) && (isEnveloped(text) || store.isCanned?.(text))) drop.run(seq);
  }
}

/** Call it after the survey, which drops the bookmarks of swept transcripts. */
export function reviseSwept(db: Db, roots: readonly Root[]): void {
  for (const root of uniqueBy(roots, ({ harness }) => harness.id)) {
    const version = String(root.store.version);
    if (readCache(db, CACHE, root.harness.id) === version) continue;
    db.transaction(
      () => {
        dropUntyped(db, root);
        writeCache(db, CACHE, root.harness.id, version);
      },
      { behavior: 'immediate' },
    );
  }
}
