// The records of a Gemini CLI chat, as far as they are read.

import * as z from 'zod/mini';
import { ifValid, recordTime } from '@/lib/harness/happenings';
import { replacementFields } from '@/lib/harness/small-edit';

const text = ifValid(z.string());

export const headerSchema = z.object({
  sessionId: z.string().check(z.minLength(1)),
  projectHash: text,
  startTime: recordTime,
  kind: text,
});

const partSchema = z.union([z.string(), z.object({ text, functionResponse: z.optional(z.unknown()) })]);
const contentSchema = z.union([z.array(partSchema), partSchema]);
const responseSchema = z.object({ response: z.object({ output: text, error: text }) });

const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  args: z.catch(
    z.object({ command: text, file_path: text, absolute_path: text, name: text, ...replacementFields }),
    {},
  ),
  status: text,
  timestamp: ifValid(recordTime),
  result: ifValid(z.array(z.object({ functionResponse: ifValid(responseSchema) }))),
});

export const messageSchema = z.object({
  id: z.string(),
  timestamp: recordTime,
  type: z.string(),
  content: z.nullish(contentSchema),
  displayContent: z.nullish(contentSchema),
  model: text,
  toolCalls: z.nullish(z.array(toolCallSchema)),
});

export type Message = z.infer<typeof messageSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;

export function textsOf(content: Message['content']): string[] {
  return [content ?? []].flat().flatMap((part) => (typeof part === 'string' ? part : (part.text ?? [])));
}

export function isToolResult({ content }: Message): boolean {
  return [content ?? []].flat().some((part) => typeof part !== 'string' && part.functionResponse !== undefined);
}
