// What a hook needs of the lessons, as one JSON file that is trusted while none of its sources has changed.
import fs from 'node:fs';
import path from 'node:path';
import { checksum } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import type { TriggerOn } from '../files/lesson';

/** Raised when the same files come to be read differently. */
export const SNAPSHOT_VERSION = 3;

export interface Snapshot {
  v: number;
  checkout: string;
  /** Every file and folder that was read or looked for, with its `fingerprint`. */
  sources: [file: string, fingerprint: number][];
  /** What to tell the model, by the position that a trigger names. */
  messages: { lesson: string; text: string }[];
  /** In the order in which they win one of the few places. */
  triggers: Record<TriggerOn, [needle: string, pattern: string, message: number, key: string][]>;
}

const MISSING = 0;
const UNREADABLE = -1;
const IF_EXISTS = { throwIfNoEntry: false };

/** Changes when a file is edited or replaced, or a folder gains or loses a name. A number, since hooks take hundreds. */
export function fingerprint(file: string): number {
  try {
    const stats = fs.statSync(file, IF_EXISTS);
    return stats ? stats.ctimeMs + stats.size : MISSING;
  } catch {
    return UNREADABLE; // Reading the file reports why.
  }
}

/** The snapshot, and the parsed lessons that it was made from. */
export function snapshotFiles({ home, userHome }: Pantry, { checkout }: Location): [snapshot: string, parsed: string] {
  const stem = path.join(home, 'cache', `lessons-${checksum(checkout + userHome)}`);
  return [`${stem}.json`, `${stem}-parsed.json`];
}

/** The stored snapshot, or `null` if there is none or any source has changed since. */
export function readSnapshot(pantry: Pantry, location: Location): Snapshot | null {
  try {
    const snapshot: Snapshot = JSON.parse(fs.readFileSync(snapshotFiles(pantry, location)[0], 'utf8'));
    if (snapshot.v !== SNAPSHOT_VERSION || snapshot.checkout !== location.checkout) return null;
    return snapshot.sources.every((source) => fingerprint(source[0]) === source[1]) ? snapshot : null;
  } catch {
    return null; // Missing or damaged. It is only a cache, and is made again.
  }
}
