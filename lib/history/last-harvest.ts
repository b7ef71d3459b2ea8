import type { Problem } from '@/lib/base/errors';
import { privacyStamp } from '@/lib/core/config/config';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { RELEASE } from '@/lib/core/pantry/release';
import { REDACTION_VERSION } from '@/lib/core/privacy/version';

/** A pattern one session short of a proposal. */
export interface NearMiss {
  kind: string;
  pattern: string;
  project: string | null;
  sessions: number;
  needed: number;
}

/** What the plans were last written from. While they all hold, detecting again would change nothing. */
export interface Fingerprints {
  privacy: string;
  /** Everything but the evidence that a proposal's text depends on. */
  drafts: string;
  evidence: string;
  /** What agents did between prompts. */
  activity: string;
}

/** What the latest harvest saw. The counts are totals, and explain an empty inbox. */
export interface LastHarvest {
  /** ISO. */
  at: string;
  funnel: { sessions: number; prompts: number; signals: number; patterns: number; proposals: number };
  nearMisses: NearMiss[];
  /** The last rows that it had read. `tidy` and `forget` read on from there, and the next harvest reports that too. */
  readTo: { lastPrompt: number; lastEvent: number; lastSave?: number };
  problems: Problem[];
  /** `null` if something could not be read or written, so that the next harvest tries it all again. */
  fingerprints: Fingerprints | null;
  /** When time alone next changes a proposal or a tuning, in epoch milliseconds. */
  settledUntil: number;
}

export function privacyFingerprint(pantry: Pantry): string {
  return `${RELEASE} ${REDACTION_VERSION} ${privacyStamp(pantry)}`;
}

/** `null` before the first harvest, and after the index was lost. */
export function lastHarvest(pantry: Pantry): LastHarvest | null {
  const last: LastHarvest | null = JSON.parse(readCache(openIndex(pantry), 'last-harvest') ?? 'null');
  // Near misses are quotes, and were chosen under the settings of their time.
  const isOutdated = last?.fingerprints && last.fingerprints.privacy !== privacyFingerprint(pantry);
  return isOutdated ? { ...last, nearMisses: [] } : last;
}

export function saveLastHarvest(pantry: Pantry, harvest: LastHarvest): void {
  writeCache(openIndex(pantry), 'last-harvest', '', JSON.stringify(harvest));
}

/** Whether the proposals come from the newest sessions alone, because the first harvest has not ended. */
export function isPartlyRead(pantry: Pantry): boolean {
  const db = openIndex(pantry);
  return readCache(db, 'partly-read') !== undefined && readCache(db, 'last-harvest') === undefined;
}

export function notePartlyRead(pantry: Pantry): void {
  writeCache(openIndex(pantry), 'partly-read', '', '');
}
