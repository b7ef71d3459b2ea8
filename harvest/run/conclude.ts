import { uniqueBy } from '@/lib/base/collections';
import type { Problem } from '@/lib/base/errors';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type LastHarvest, type NearMiss, saveLastHarvest } from '@/lib/history/last-harvest';
import { refreshStatus } from '@/lib/scores/status/refresh';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { fingerprintsOf } from './fingerprint';
import { readTotals } from './totals';

interface Findings {
  unread: Problem[];
  unwritten: Problem[];
  patterns: number;
  nearMisses: NearMiss[];
}

/** The next moment at which a proposal falls due or wakes, or a tuning starts. */
function nextChange({ proposals, lives, kinds }: ProposalBoard, now: number): number {
  const times = [
    ...[...lives.values()].map(({ dueAt }) => dueAt ?? 0),
    ...proposals.map(({ snoozedUntil }) => Date.parse(snoozedUntil ?? '')),
    ...kinds.map(({ nextTuning }) => Date.parse(nextTuning?.from ?? '')),
  ];
  return times.reduce((next, time) => (time > now ? Math.min(next, time) : next), now + DAY);
}

/** Notes what a harvest saw, for the inbox, the start line and the next harvest. */
export function conclude(pantry: Pantry, { unread, unwritten, patterns, nearMisses }: Findings): LastHarvest {
  const board = logDueOutcomes(pantry);
  const totals = readTotals(pantry);
  const { sessions, prompts, signals, lastPrompt, lastEvent, lastSave } = totals;
  const harvest = {
    at: iso(pantry.now()),
    funnel: { sessions, prompts, signals, patterns, proposals: board.proposals.length },
    nearMisses,
    readTo: { lastPrompt, lastEvent, lastSave },
    problems: uniqueBy([...unread, ...unwritten, ...board.problems], ({ path, reason }) => path + reason),
    fingerprints: unwritten.length === 0 ? fingerprintsOf(pantry, totals, unread) : null,
    settledUntil: nextChange(board, pantry.now()),
  };
  saveLastHarvest(pantry, harvest);
  refreshStatus(pantry, board);
  return harvest;
}
