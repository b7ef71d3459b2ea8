import { isDeepStrictEqual } from 'node:util';
import { ingest } from '@/harvest/ingest/ingest';
import type { OnProgress } from '@/harvest/ingest/progress';
import { archiveChildren } from '@/harvest/upkeep/children';
import { compareDelivery } from '@/harvest/upkeep/delivery';
import { logWritesPastGate } from '@/harvest/upkeep/gate';
import { judgeLessons } from '@/harvest/upkeep/lessons';
import { blankPrivateLedgers } from '@/harvest/upkeep/private-ledgers';
import type { Problem } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { openIndex, rebuildingDamagedIndex } from '@/lib/core/pantry/index-db';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type LastHarvest, lastHarvest, saveLastHarvest } from '@/lib/history/last-harvest';
import { syncSeenSessions } from '@/lib/history/sessions/seen';
import { readSnapshot } from '@/lib/scores/status/snapshot';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { withAnalysts } from './analysis/analysts';
import { fingerprintsOf } from './fingerprint';
import { readTotals, sessionsReadSince, sessionsSavedSince } from './totals';

const STAGES = [logWritesPastGate, compareDelivery, judgeLessons, archiveChildren, blankPrivateLedgers];

/** The counts are of what this run added. */
export interface HarvestReport {
  /** Sessions with something new in them. */
  sessions: number;
  signals: number;
  proposals: number;
  problems: Problem[];
  total: LastHarvest['funnel'];
}

export interface HarvestOptions {
  onProgress?: OnProgress;
  /** With it, a long first run proposes from the newest sessions before it reads the rest, and says when it has. */
  onEarlyProposals?(): void;
  /** With it, tool calls that come with no new prompt are only stored, and it is told that detection is still due. */
  onPutOff?(): void;
}

/** Reads the transcripts and ledgers, and runs the stages that go by them. */
async function gather(pantry: Pantry, onProgress: OnProgress): Promise<Problem[]> {
  // Most sources are one session each.
  const unread = await ingest(pantry, {
    onProgress,
    whileReading: (sources, read) => withAnalysts(pantry, openIndex(pantry), sources, read),
  });
  const found = [unread, syncSeenSessions(pantry, openIndex(pantry))];
  for (const stage of STAGES) found.push(await stage(pantry));
  return [...found.flat(), ...syncLedgers(pantry)];
}

async function runPipeline(pantry: Pantry, options: HarvestOptions): Promise<HarvestReport> {
  const { onProgress = () => {}, onEarlyProposals, onPutOff } = options;
  const last = lastHarvest(pantry);
  // An index that was lost gets its signals back before anything is counted as new.
  if (!last) syncLedgers(pantry);
  const before = readTotals(pantry);
  const isFirstRun = !last && before.prompts + before.signals + before.plans === 0;
  const early = isFirstRun && onEarlyProposals ? await (await import('./first-look')).takeFirstLook(pantry) : 0;
  if (early > 0) onEarlyProposals?.();
  const unread = await gather(pantry, onProgress);
  const totals = readTotals(pantry);
  const fingerprints = fingerprintsOf(pantry, totals, unread);

  if (last && pantry.now() < last.settledUntil && readSnapshot(pantry)) {
    const { activity } = fingerprints;
    const hasActivity = last.fingerprints?.activity !== activity;
    if (isDeepStrictEqual({ ...last.fingerprints, activity }, fingerprints) && (!hasActivity || onPutOff)) {
      if (hasActivity) onPutOff?.();
      saveLastHarvest(pantry, { ...last, at: iso(pantry.now()) });
      return { sessions: 0, signals: 0, proposals: 0, problems: last.problems, total: last.funnel };
    }
  }

  // The detectors and their word lists are most of the program, and most harvests find nothing new.
  const { detect } = await import('./detect');
  const changed = {
    privacy: last?.fingerprints?.privacy !== fingerprints.privacy,
    drafts: last?.fingerprints?.drafts !== fingerprints.drafts,
    sessions: sessionsSavedSince(pantry, last?.readTo?.lastSave),
  };
  const { updateSharedRecords } = await import('@/lib/setup/connect/keep-up');
  const { proposed, patterns, nearMisses, problems: failures } = await detect(pantry, changed, onProgress);
  const unwritten = [...failures, ...updateSharedRecords(pantry)];
  const { conclude } = await import('./conclude');
  const { problems, funnel } = conclude(pantry, { unread, unwritten, patterns, nearMisses });
  // Until then, the index's own file holds the plans as they were.
  if (changed.privacy) openIndex(pantry).$client.pragma('wal_checkpoint(TRUNCATE)');
  return {
    sessions: sessionsReadSince(pantry, last?.readTo),
    // A session that turns out to be excluded takes its signals out of the total.
    signals: Math.max(0, funnel.signals - before.signals),
    proposals: early + proposed,
    problems,
    total: funnel,
  };
}

/** Reads what is new, logs signals and writes proposals. Harvests take turns, and each is safe to kill or repeat. */
export function harvest(pantry: Pantry, options: HarvestOptions = {}): Promise<HarvestReport> {
  return withLongLock(pantry, 'harvest', () => rebuildingDamagedIndex(pantry, () => runPipeline(pantry, options)));
}
