import type { Stage } from './stage';

/** Most owners have no private project, and need not load the rest. */
export const blankPrivateLedgers: Stage = async (pantry) => {
  if (!Object.values(pantry.config.projects).some((marks) => marks.private)) return [];
  return (await import('@/harvest/promotion/blank-ledgers')).blankPrivateSignals(pantry);
};
