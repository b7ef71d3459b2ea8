// What the start line needs, as one small file: a hook has no database.

import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { privacyStamp } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';

export const HOUR = 3_600_000;

const snapshotSchema = z.object({
  open: z.number(),
  /** Pairs of an hour since the epoch and the signals in it, so that the week's count stays right as it ages. */
  signalsByHour: z.array(z.tuple([z.number(), z.number()])),
  headline: z.nullable(z.string()),
  /** The `privacyStamp` that the headline was chosen under. */
  privacy: z.optional(z.string()),
});

export type Snapshot = z.infer<typeof snapshotSchema>;

export function snapshotFile({ home }: Pantry): string {
  return path.join(home, 'status.json');
}

/** `null` when it cannot be read, which must never show as zero. */
export function readSnapshot(pantry: Pantry): Snapshot | null {
  try {
    const snapshot = readJson(snapshotFile(pantry), snapshotSchema);
    const isOutdated = snapshot?.privacy !== undefined && snapshot.privacy !== privacyStamp(pantry);
    return isOutdated ? { ...snapshot, headline: null } : snapshot;
  } catch {
    return null; // The next harvest writes it again.
  }
}
