// The packet that was handed out stays the same until it is answered, although the history grows meanwhile.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { PantryError } from '@/lib/base/errors';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeJson } from '@/lib/base/files/write';
import { privacyStamp } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { REDACTION_VERSION } from '@/lib/core/privacy/version';
import { pendingPacketFile } from '@/lib/signals/refined/log';
import type { RefineScope } from './material';
import { type Packet, packetSchema } from './packet';

/** What a packet was redacted under. */
const stampOf = (pantry: Pantry) => `${REDACTION_VERSION} ${privacyStamp(pantry)}`;

const pendingSchema = z.object({
  privacy: z.string(),
  project: z.optional(z.string()),
  proposal: z.optional(z.string()),
  packet: packetSchema,
});

/** `null` also for one that is damaged, or was made under other privacy settings. */
export function readPending(pantry: Pantry): z.infer<typeof pendingSchema> | null {
  try {
    const pending = readJson(pendingPacketFile(pantry), pendingSchema);
    return pending?.privacy === stampOf(pantry) ? pending : null;
  } catch (error) {
    if (error instanceof PantryError && error.code === 'invalid') return null;
    throw error;
  }
}

export function savePending(pantry: Pantry, { project, proposal }: RefineScope, packet: Packet): void {
  writeJson(pendingPacketFile(pantry), { v: FORMAT_VERSION, privacy: stampOf(pantry), project, proposal, packet });
}

export function clearPending(pantry: Pantry): void {
  fs.rmSync(pendingPacketFile(pantry), { force: true });
}
