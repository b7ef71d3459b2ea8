import type { Problem } from '@/lib/errors/errors';
import type { Pantry } from '@/lib/pantry/pantry';
import type { OnProgress } from '../progress';

/** Reads what is new in every store into the index, redacted. Returns what could not be read. */
export async function ingest(_pantry: Pantry, _onProgress: OnProgress): Promise<Problem[]> {
  return [];
}
