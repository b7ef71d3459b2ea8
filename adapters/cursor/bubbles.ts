// The database calls a chat a composer, and a message a bubble.
import * as z from 'zod/mini';
import { embeddedJson, ifValid, recordTime } from '@/lib/harness/happenings';
import { fieldsOf } from '@/lib/harness/payload';
import type { Happening } from '@/lib/harness/store';
import { fromCall, fromUserText } from './chat';

export const FROM_USER = 1;
export const FROM_AGENT = 2;

const text = ifValid(z.string());
const number = ifValid(z.number());
const flag = ifValid(z.boolean());
const time = ifValid(z.union([z.number(), recordTime]));

/** A window. `id` names its folder in `workspaceStorage`. */
export const windowSchema = ifValid(z.object({ id: text, uri: ifValid(z.object({ path: text, fsPath: text })) }));

export const composerSchema = z.object({
  createdAt: time,
  modelConfig: ifValid(z.object({ modelName: text })),
  workspaceIdentifier: windowSchema,
  subagentInfo: ifValid(z.object({ parentComposerId: text })),
  /** One of several models that were all given the same prompt. */
  isBestOfNSubcomposer: flag,
  fullConversationHeadersOnly: ifValid(z.array(z.object({ bubbleId: z.string() }))),
  /** The oldest chats hold their bubbles themselves. */
  conversation: ifValid(z.array(z.unknown())),
});

const toolSchema = z.object({
  name: z.string(),
  status: text,
  userDecision: text,
  params: z.optional(z.unknown()),
  rawArgs: z.optional(z.unknown()),
  result: z.optional(z.unknown()),
  additionalData: ifValid(z.object({ status: text })),
});
const resultSchema = z.catch(z.object({ output: text, exitCode: number, exitCodeV2: number, rejected: flag }), {});

export const bubbleSchema = z.object({
  type: z.number(),
  text,
  createdAt: time,
  timingInfo: ifValid(z.object({ clientRpcSendTime: number })),
  /** Written by Cursor in the owner's name. */
  isSimulatedMsg: flag,
  workspaceUris: ifValid(z.array(z.string())),
  /** The project's folder in `~/.cursor/projects`. */
  workspaceProjectDir: text,
  toolFormerData: ifValid(toolSchema),
});

export type Composer = z.infer<typeof composerSchema>;
export type Bubble = z.infer<typeof bubbleSchema>;

function fromTool(tool: z.infer<typeof toolSchema>, cwd: string | undefined): Happening[] {
  const { name, status, userDecision, params, rawArgs, additionalData } = tool;
  const { output, exitCode, exitCodeV2: code = exitCode, rejected } = resultSchema.parse(embeddedJson(tool.result));
  if (rejected || userDecision === 'rejected') return [{ type: 'denial', by: 'owner', tool: name, reason: '' }];
  if (status === 'cancelled') return [{ type: 'interrupt' }];
  if (status !== 'completed' && status !== 'error') return [];

  const input = { ...fieldsOf(embeddedJson(rawArgs)), ...fieldsOf(embeddedJson(params)) };
  if (code !== undefined) return fromCall({ name, input }, cwd, code !== 0, output);
  if ([status, additionalData?.status].includes('error')) return fromCall({ name, input }, cwd, true, output);
  return fromCall({ name, input }, cwd, additionalData?.status === 'success' ? false : null, output);
}

export function fromBubble(bubble: Bubble, cwd: string | undefined): Happening[] {
  if (bubble.type === FROM_USER) return bubble.isSimulatedMsg ? [] : fromUserText(bubble.text ?? '');
  return bubble.toolFormerData ? fromTool(bubble.toolFormerData, cwd) : [];
}
