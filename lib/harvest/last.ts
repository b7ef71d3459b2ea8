import type { Problem } from '../errors/errors';
import { readCache, writeCache } from '../pantry/cache';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';

/** A pattern one session short of a proposal. */
export interface NearMiss {
  kind: string;
  pattern: string;
  project: string | null;
  sessions: number;
  needed: number;
}

/** What the latest harvest saw. The counts are totals, and explain an empty inbox. */
export interface LastHarvest {
  /** ISO. */
  at: string;
  funnel: { sessions: number; prompts: number; signals: number; patterns: number; proposals: number };
  nearMisses: NearMiss[];
  problems: Problem[];
  /** Everything that detection depended on. While it holds, detecting again would change nothing. */
  fingerprint: string;
  /** The privacy settings that the plans were last written under. */
  privacy: string;
}

/** `null` before the first harvest, and after the index was lost. */
export function lastHarvest(pantry: Pantry): LastHarvest | null {
  return JSON.parse(readCache(openIndex(pantry), 'last-harvest') ?? 'null');
}

export function saveLastHarvest(pantry: Pantry, harvest: LastHarvest): void {
  writeCache(openIndex(pantry), 'last-harvest', '', JSON.stringify(harvest));
}
