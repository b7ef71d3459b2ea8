import type { Db } from '@/db/connection';
import type { Problem } from '@/lib/base/errors';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { REDACTION_VERSION } from '@/lib/core/privacy/version';

const CACHE = 'redaction-version';

/** Once after an upgrade, holds what is stored to today's rules: its transcripts may be gone, and are not read again. */
export async function redactAgain(pantry: Pantry, db: Db): Promise<Problem[]> {
  if (readCache(db, CACHE) === String(REDACTION_VERSION)) return [];
  const problems = (await import('./scrub')).scrubMissedSecrets(pantry, db);
  if (problems.length === 0) writeCache(db, CACHE, '', String(REDACTION_VERSION));
  return problems;
}
