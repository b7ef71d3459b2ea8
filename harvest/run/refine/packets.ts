// Refine by hand, for any model: take a packet, and give back its answer.
import { acceptAnswer, type Spent } from '@/harvest/refine/answers/accept';
import type { Tally } from '@/harvest/refine/answers/tally';
import { loadMaterial, type RefineScope } from '@/harvest/refine/packets/material';
import type { Packet } from '@/harvest/refine/packets/packet';
import { clearPending, readPending, savePending } from '@/harvest/refine/packets/pending';
import { upcomingPackets } from '@/harvest/refine/packets/upcoming';
import { PantryError } from '@/lib/base/errors';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { harvest } from '../harvest';

export interface RefineOptions extends RefineScope {
  /** By default, `refine.maxTokens` in the config. */
  maxTokens?: number;
}

export const capOf = (pantry: Pantry, { maxTokens }: RefineOptions) => maxTokens ?? pantry.config.refine.maxTokens;

export function asOnlyRun<T>(pantry: Pantry, work: () => T | Promise<T>): Promise<T> {
  const ifHeld = new PantryError('conflict', 'Refine is running already. Wait for that run to end, or stop it.');
  return withLongLock(pantry, 'refine', work, ifHeld);
}

/** Makes the next packet from the index as it is, and keeps it until it is answered. */
export function makePacket(pantry: Pantry, options: RefineOptions): Promise<Packet | null> {
  // `forget` holds this lock too, so what it removes cannot be in a packet that is saved afterwards.
  return withLongLock(pantry, 'harvest', async () => {
    for await (const packet of upcomingPackets(loadMaterial(pantry, options), options, capOf(pantry, options))) {
      savePending(pantry, options, packet);
      return packet;
    }
    clearPending(pantry);
    return null;
  });
}

/** The same one until it is answered, and `null` when nothing is left to read or write. */
export async function nextPacket(pantry: Pantry, options: RefineOptions = {}): Promise<Packet | null> {
  // A new packet would replace the one whose answer a run is paying for.
  await asOnlyRun(pantry, () => {});
  const pending = readPending(pantry);
  if (pending && pending.project === options.project && pending.proposal === options.proposal) return pending.packet;
  await harvest(pantry);
  return makePacket(pantry, options);
}

/** Takes the model's whole reply, and brings the inbox up to date. Throws `invalid` for one that is malformed. */
export async function answerPacket(pantry: Pantry, id: string, reply: string, spent?: Spent): Promise<Tally> {
  // What is new in the transcripts is not the model's find.
  await harvest(pantry);
  const tally = await withLongLock(pantry, 'harvest', () => acceptAnswer(pantry, id, reply, spent));
  const { proposals } = await harvest(pantry);
  return { ...tally, found: proposals };
}
