// What refine found, after checking. It stays in the data folder, and every harvest draws on it.
// A line that holds words names the sessions that they came from, which is how `forget` finds it.
import path from 'node:path';
import * as z from 'zod/mini';
import { newerVersion } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';
import { changeSchema } from '../proposals/change';
import { costSchema } from '../proposals/cost';

const LOG = 'refined.jsonl';
const PENDING = 'refine-packet.json';

const pattern = z.string();
const sessions = z.array(z.string());
/** Times are epoch milliseconds. */
const moment = { harness: z.string(), session: z.string(), at: z.number() };

const lineSchema = z.discriminatedUnion('type', [
  /** The session's prompts up to `at` were answered for. */
  z.object({ type: z.literal('read'), ...moment }),
  /** After `since`, the harvest's groups add to it. */
  z.object({ type: z.literal('pattern'), pattern, kind: z.string(), since: z.number() }),
  z.object({
    type: z.literal('sighting'),
    pattern,
    ...moment,
    signal: z.string(),
    quote: z.string(),
    /** Only for one that the harvest had not found. */
    cost: z.optional(costSchema),
  }),
  z.object({ type: z.literal('no-sighting'), pattern, ...moment }),
  /** Its sightings were copied to another pattern. */
  z.object({ type: z.literal('merged'), pattern }),
  z.object({
    type: z.literal('wording'),
    pattern,
    sessions,
    title: z.string(),
    gist: z.string(),
    why: z.optional(z.string()),
    /** From Write: the change, the scope that it was written for, and its commands that nothing bears out. */
    change: z.optional(changeSchema),
    project: z.optional(z.nullable(z.string())),
    unverified: z.optional(z.array(z.string())),
  }),
  /** Write has answered for the proposal, whatever came of it. `seen` is its count of sessions then. */
  z.object({ type: z.literal('written'), proposal: z.string(), sessions, seen: z.number() }),
  z.object({ type: z.literal('aside'), proposal: z.string(), sessions, why: z.string() }),
  z.object({
    type: z.literal('packet'),
    step: z.enum(['find', 'write']),
    answeredAt: isoTime,
    /** As the harness counted them, else an estimate. */
    tokens: z.number(),
    costUsd: z.optional(z.number()),
  }),
  /** What went on a packet whose answer never came, or was of no use. */
  z.object({ type: z.literal('wasted'), tokens: z.number(), costUsd: z.optional(z.number()) }),
]);

export type RefinedLine = z.infer<typeof lineSchema>;
export type LineOf<Type extends RefinedLine['type']> = Extract<RefinedLine, { type: Type }>;

export function refinedFile({ home }: Pantry): string {
  return path.join(home, LOG);
}

/** The packet that waits for its answer. Deleting it loses nothing. */
export function pendingPacketFile({ home }: Pantry): string {
  return path.join(home, PENDING);
}

export function readRefined(pantry: Pantry) {
  return readLines(refinedFile(pantry), lineSchema);
}

export function linesOfType<Type extends RefinedLine['type']>(lines: readonly RefinedLine[], type: Type) {
  return lines.filter((line): line is LineOf<Type> => line.type === type);
}

export function appendRefined(pantry: Pantry, lines: readonly RefinedLine[]): void {
  if (readRefined(pantry).newer) throw newerVersion(refinedFile(pantry), `over ${FORMAT_VERSION}`);
  appendLines(
    homePath(pantry, LOG),
    lines.map((line) => ({ v: FORMAT_VERSION, ...line })),
  );
}

/** All that refine has used so far. `costUsd` is `null` if no harness told any. */
export function refineSpending(pantry: Pantry): { packets: number; tokens: number; costUsd: number | null } {
  const { lines } = readRefined(pantry);
  const packets = linesOfType(lines, 'packet');
  const paid = [...packets, ...linesOfType(lines, 'wasted')];
  const costs = paid.flatMap(({ costUsd }) => costUsd ?? []);
  return {
    packets: packets.length,
    tokens: paid.reduce((sum, { tokens }) => sum + tokens, 0),
    costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
  };
}

/** The ids of the signals that the harvest had not found. */
export function refinedSignals(pantry: Pantry): string[] {
  return linesOfType(readRefined(pantry).lines, 'sighting').flatMap(({ signal, cost }) => (cost ? signal : []));
}
