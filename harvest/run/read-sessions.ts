import { ingest } from '@/harvest/ingest/ingest';
import { rebuildingDamagedIndex } from '@/lib/core/pantry/index-db';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ReadSessions } from '@/lib/tidy/site';

/** The first stage of a harvest alone: `tidy` needs to know where sessions have been, and must write no record. */
export function sessionReader(pantry: Pantry): ReadSessions {
  return () => withLongLock(pantry, 'harvest', () => rebuildingDamagedIndex(pantry, () => ingest(pantry)));
}
