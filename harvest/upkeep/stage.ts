import type { Problem } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';

/**
 * Work that follows the reading of transcripts and comes before detection. It runs in every harvest, must be safe
 * to repeat, and returns what it could not read. Signals that it appends to a ledger are indexed afterwards.
 */
export type Stage = (pantry: Pantry) => Problem[] | Promise<Problem[]>;
