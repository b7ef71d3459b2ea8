import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Proposal } from '../proposals/proposal';
import { linesOfType, readRefined, refinedSignals } from './log';

/**
 * Whether a proposal's pattern would have been noticed in a session. Where refine found sightings that the harvest
 * missed, a session that refine has not read may hold one too, and must not pass for a session without it.
 */
export function loadCouldShow(pantry: Pantry): (proposal: Proposal, session: string) => boolean {
  const onlyRefined = new Set(refinedSignals(pantry));
  const read = new Set(linesOfType(readRefined(pantry).lines, 'read').map(({ session }) => session));
  return ({ evidence }, session) =>
    onlyRefined.size === 0 ||
    read.has(session) ||
    !evidence.some(({ signal }) => onlyRefined.has(signal)) ||
    evidence.some((sighting) => sighting.session === session);
}
