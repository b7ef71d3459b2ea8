import { loadMaterial } from '@/harvest/refine/packets/material';
import { estimateTokens, type Packet } from '@/harvest/refine/packets/packet';
import { upcomingPackets } from '@/harvest/refine/packets/upcoming';
import { unique } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { harvest } from '../harvest';
import { capOf, type RefineOptions } from './packets';

/** What a run would send. Working it out sends nothing. */
export interface RefinePreview {
  /** Where the text comes from. */
  projects: string[];
  harnesses: string[];
  /** The unread sessions that would be read, and the proposals that would be written. Find may add to the latter. */
  sessions: number;
  proposals: number;
  /** An estimate for these packets, without the answers. */
  tokens: number;
  maxTokens: number;
  /** Whether the cap leaves something for another run. */
  more: boolean;
  /** The first is sent exactly as it is. Later ones also take in what the earlier ones found. */
  packets: Pick<Packet, 'id' | 'step' | 'prompt'>[];
  /** Give this to `runRefine`. It keeps the run to the sessions and projects that were shown. */
  agreed: RefineOptions;
}

export async function previewRefine(pantry: Pantry, options: RefineOptions = {}): Promise<RefinePreview> {
  await harvest(pantry);
  const maxTokens = capOf(pantry, options);
  const packets: Packet[] = [];
  let tokens = 0;
  let more = false;
  const material = loadMaterial(pantry, options);
  // A harness's clock may be ahead of this one.
  const until = [...material.sessions.values()].reduce((last, { lastAt }) => Math.max(last, lastAt), pantry.now());
  for await (const packet of upcomingPackets(material, options, maxTokens)) {
    more = tokens + estimateTokens(packet.prompt) > maxTokens;
    if (more && packets.length === 0)
      throw new PantryError(
        'refused',
        `The next packet alone has about ${estimateTokens(packet.prompt)} tokens, which is over the cap. Raise ${options.maxTokens ? '--max-tokens' : 'refine.maxTokens in config.json'}.`,
      );
    if (more) break;
    tokens += estimateTokens(packet.prompt);
    packets.push(packet);
  }
  const all = (part: 'sessions' | 'projects' | 'harnesses') => unique(packets.flatMap((packet) => packet[part])).sort();
  const read = packets.flatMap((packet) => (packet.step === 'find' ? packet.read : []));
  return {
    projects: all('projects'),
    harnesses: all('harnesses'),
    sessions: unique(read.map(({ session }) => session)).length,
    proposals: packets.flatMap((packet) => (packet.step === 'write' ? Object.keys(packet.tasks) : [])).length,
    tokens,
    maxTokens,
    more,
    packets: packets.map(({ id, step, prompt }) => ({ id, step, prompt })),
    agreed: { ...options, maxTokens, sessions: all('sessions'), until },
  };
}
