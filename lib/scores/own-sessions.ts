import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { lastHarvest } from '@/lib/history/last-harvest';
import { idleSessions } from '@/lib/history/sessions/idle';
import { sessionKey } from '@/lib/history/sessions/key';
import { syncSeenSessions } from '@/lib/history/sessions/seen';
import { visibleSessions } from '@/lib/history/sessions/visible';

export interface OwnSession {
  harness: string;
  session: string;
  project: string | null;
  scripted: boolean;
  startedAt: number;
  lastAt: number;
  /** `null` when the session is known, but not what happened in it. */
  transcribedUntil: number | null;
}

/** The sessions that rates are out of. A child is part of its parent. */
export function ownSessions(pantry: Pantry): OwnSession[] {
  // A new index knows no sessions until a harvest has run, but the list of those seen does.
  if (!lastHarvest(pantry)) syncSeenSessions(pantry, openIndex(pantry));
  const idle = idleSessions(openIndex(pantry));
  return visibleSessions(pantry)
    .filter(({ harness, id, parent }) => parent === null && !idle.has(sessionKey(harness, id)))
    .map(({ harness, id, project, scripted, startedAt, lastAt, transcribedUntil }) => ({
      harness,
      session: id,
      project,
      scripted,
      startedAt,
      lastAt,
      transcribedUntil,
    }));
}
