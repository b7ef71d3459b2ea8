import { hasMarks } from '@/lib/core/config/config';
import type { Stage } from './stage';

/** Most owners have no private project, and need not load the rest. */
export const blankPrivateLedgers: Stage = async (pantry) => {
  if (!hasMarks(pantry, 'private')) return [];
  return (await import('@/harvest/promotion/blank-ledgers')).blankPrivateSignals(pantry);
};
