// A packet is a prompt for a model, and the key with which its answer is checked.
import * as z from 'zod/mini';
import { stableId } from '@/lib/base/files/ids';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { fillPrompt } from '@/lib/runs/agent/prompt-file';

const strings = z.array(z.string());
const moment = { harness: z.string(), session: z.string(), at: z.number() };

const common = {
  id: z.string(),
  prompt: z.string(),
  /** Every session and project that some of the text comes from. */
  sessions: strings,
  projects: strings,
  harnesses: strings,
};

const findSchema = z.object({
  ...common,
  step: z.literal('find'),
  /** By the short ids that the model sees, with the text as it sees it. */
  prompts: z.record(z.string(), z.object({ ...moment, text: z.string() })),
  /** The id of a proposal or of a carried pattern. */
  known: z.record(z.string(), z.string()),
  read: z.array(z.object(moment)),
});

const taskSchema = z.object({
  proposal: z.string(),
  sessions: strings,
  /** What the owner typed, the commands that were run or are defined, and what failed ones printed. */
  said: strings,
  commands: strings,
  errors: strings,
  /** The files that an edit may name. */
  files: strings,
});

const writeSchema = z.object({
  ...common,
  step: z.literal('write'),
  tasks: z.record(z.string(), taskSchema),
  /** Every proposal that the packet names. */
  known: z.record(z.string(), z.string()),
});

export const packetSchema = z.discriminatedUnion('step', [findSchema, writeSchema]);

export type Packet = z.infer<typeof packetSchema>;
export type FindPacket = z.infer<typeof findSchema>;
export type WritePacket = z.infer<typeof writeSchema>;
export type WriteTask = z.infer<typeof taskSchema>;

/** Rough, since every model counts in its own way. */
export const BYTES_PER_TOKEN = 3.5;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function composePrompt(pantry: Pantry, step: Packet['step'], sections: Record<string, string[]>) {
  const prompt = fillPrompt(pantry, `harvest/refine/prompts/${step}.md`, sections);
  return { id: `${step}-${stableId(prompt).slice(0, 8)}`, prompt };
}
