import { statIfExists } from '@/lib/base/files/text';
import { hasMarks } from '@/lib/core/config/config';
import { withheldFile } from '@/lib/signals/ledger/withheld';
import type { Stage } from './stage';

/** Most owners have no private project, and need not load the rest. */
export const blankPrivateLedgers: Stage = async (pantry) => {
  if (!hasMarks(pantry, 'private') && !statIfExists(withheldFile(pantry))) return [];
  const { blankPrivateSignals, restoreSignals } = await import('@/harvest/promotion/blank-ledgers');
  return [...blankPrivateSignals(pantry), ...restoreSignals(pantry)];
};
