// The records of a DSH log, formats V0 to V4, as far as they are read.
import * as z from 'zod/mini';
import { ifValid } from '@/lib/harness/happenings';

const text = ifValid(z.string());
const flag = ifValid(z.boolean());
const blocks = z.array(z.object({ type: text, text }));

export const headerSchema = z.object({
  version: z.number(),
  id: z.string().check(z.minLength(1)),
  createdAt: z.number(),
  cwd: text,
  parentSession: text,
  origin: text,
  agentPreset: text,
  /** V0 counts the events copied from the parent. Later formats set `isSeeded`, and mark the end of the copy. */
  seedLength: ifValid(z.number()),
  isSeeded: flag,
});

export const eventSchema = z.object({ seq: z.number(), time: z.number(), data: z.optional(z.unknown()) });

export const messageSchema = z.object({
  id: text,
  content: blocks,
  source: z.object({ kind: z.string(), rpcId: text, name: text }),
});

export const spliceSchema = z.object({ inserted: z.array(messageSchema) });
export const callSchema = z.object({ callId: z.string(), name: z.string(), arguments: z.optional(z.unknown()) });

const toolResultSchema = z.object({ content: blocks, isError: flag });
const resultBodySchema = z.extend(toolResultSchema, { toolCallId: z.string() });

/** V4 has the result in the message itself, and earlier formats in its only block. */
export const resultSchema = z.object({
  message: z.union([
    resultBodySchema,
    z.pipe(
      z.object({ content: z.tuple([resultBodySchema]) }),
      z.transform(({ content }) => content[0]),
    ),
  ]),
});

/** A tool called from a script, with its result. */
export const dispatchSchema = z.extend(toolResultSchema, {
  subCallId: z.string(),
  name: z.string(),
  arguments: z.optional(z.unknown()),
});

export const hookSchema = z.object({ point: text, decision: text });
export const commandSchema = z.object({ name: z.string(), args: text, source: ifValid(z.object({ kind: text })) });
export const policySchema = z.object({ policy: text });
export const modelSchema = z.object({ model: text });
export const seedEndSchema = z.object({ inherited: z.literal(true) });
export const interruptSchema = z.object({
  reason: z.object({ kind: z.literal('aborted'), reason: z.object({ kind: z.literal('user') }) }),
});

export type Message = z.infer<typeof messageSchema>;
export type ToolResult = z.infer<typeof toolResultSchema>;

export function textOf(content: z.infer<typeof blocks>): string {
  return content.flatMap((block) => ((block.type ?? 'text') === 'text' && block.text ? [block.text] : [])).join('\n');
}
