import { uniqueBy } from '@/lib/collections/collections';
import type { Problem } from '@/lib/errors/errors';
import { type LastHarvest, lastHarvest, saveLastHarvest } from '@/lib/harvest/last';
import { syncLedgers } from '@/lib/ledger/sync';
import { openIndex, withSoundIndex } from '@/lib/pantry/index-db';
import { withLongLock } from '@/lib/pantry/locks';
import type { Pantry } from '@/lib/pantry/pantry';
import { iso } from '@/lib/pantry/time';
import type { Board } from '@/lib/proposals/board';
import { settle } from '@/lib/proposals/settle';
import { syncSeenSessions } from '@/lib/sessions/seen';
import { refreshStatus } from '@/lib/status/refresh';
import type { Detection } from './detect';
import { detectionFingerprint, privacyFingerprint } from './fingerprint';
import { ingest } from './ingest/ingest';
import type { OnProgress } from './progress';
import { archiveChildren } from './stages/children';
import { compareDelivery } from './stages/delivery';
import { logWritesPastGate } from './stages/gate';
import { judgeLessons } from './stages/lessons';
import { readTotals, sessionsReadSince } from './totals';

const STAGES = [logWritesPastGate, compareDelivery, judgeLessons, archiveChildren];

/** The counts are of what this run added. */
export interface HarvestReport {
  /** Sessions with something new in them. */
  sessions: number;
  signals: number;
  proposals: number;
  problems: Problem[];
  total: LastHarvest['funnel'];
}

async function detectIfChanged(
  pantry: Pantry,
  onProgress: OnProgress,
): Promise<Detection & { board: Board; proposed: number }> {
  const board = settle(pantry);
  const last = lastHarvest(pantry);
  if (last?.fingerprint === detectionFingerprint(pantry, board)) {
    return { patterns: last.funnel.patterns, nearMisses: last.nearMisses, problems: [], board, proposed: 0 };
  }
  // The detectors and their word lists are most of the program, and most harvests find nothing new.
  const { detect } = await import('./detect');
  const detection = await detect(pantry, {
    states: board.kinds,
    privacyChanged: last?.privacy !== privacyFingerprint(pantry),
    onProgress,
  });
  const after = settle(pantry);
  return { ...detection, board: after, proposed: after.plans.length - board.plans.length };
}

async function runPipeline(pantry: Pantry, onProgress: OnProgress): Promise<HarvestReport> {
  // An index that was lost gets its signals back before anything is counted as new.
  if (!lastHarvest(pantry)) syncLedgers(pantry);
  const before = readTotals(pantry);
  const found = [await ingest(pantry, onProgress), syncSeenSessions(pantry, openIndex(pantry))];
  for (const stage of STAGES) found.push(await stage(pantry));
  found.push(syncLedgers(pantry));
  const { board, proposed, patterns, nearMisses, problems: unwritten } = await detectIfChanged(pantry, onProgress);

  const problems = uniqueBy([...found.flat(), ...unwritten, ...board.problems], ({ path, reason }) => path + reason);
  const { sessions, prompts, signals } = readTotals(pantry);
  const funnel = { sessions, prompts, signals, patterns, proposals: board.proposals.length };
  // With no fingerprint, whatever could not be written is tried again next time.
  const isComplete = unwritten.length === 0;
  const fingerprint = isComplete ? detectionFingerprint(pantry, board) : '';
  saveLastHarvest(pantry, {
    at: iso(pantry.now()),
    funnel,
    nearMisses,
    problems,
    fingerprint,
    privacy: isComplete ? privacyFingerprint(pantry) : '',
  });
  refreshStatus(pantry, board);
  return {
    sessions: sessionsReadSince(pantry, before),
    signals: signals - before.signals,
    proposals: proposed,
    problems,
    total: funnel,
  };
}

/** Reads what is new, logs signals and writes proposals. Harvests take turns, and each is safe to kill or repeat. */
export function harvest(pantry: Pantry, onProgress: OnProgress = () => {}): Promise<HarvestReport> {
  return withLongLock(pantry, 'harvest', () => withSoundIndex(pantry, () => runPipeline(pantry, onProgress)));
}
