// One shape for a session and its messages, whichever generation stored them.

import * as z from 'zod/mini';
import { ifValid } from '@/lib/harness/happenings';
import { replacementFields } from '@/lib/harness/small-edit';

const text = ifValid(z.string());

export interface SessionInfo {
  id: string;
  parent?: string;
  cwd?: string;
  /** The main checkout of its repository. */
  project?: string;
  createdAt: number;
  /** Its permission rules, which show whether `opencode run` started it. */
  permission?: unknown;
}

const toolStateSchema = z.object({
  status: z.string(),
  input: z.catch(
    z.object({
      command: text,
      filePath: text,
      path: text,
      patchText: text,
      name: text,
      id: text,
      ...replacementFields,
    }),
    {},
  ),
  output: text,
  content: ifValid(z.array(z.object({ text }))),
  metadata: ifValid(z.object({ exit: ifValid(z.number()) })),
  error: ifValid(z.union([z.string(), z.object({ type: text, message: z.string() })])),
  time: ifValid(z.object({ end: z.number() })),
});

export interface ToolUse {
  id: string;
  tool: string;
  state: z.infer<typeof toolStateSchema>;
}

export type Message = { id: string; at: number } & (
  | { type: 'user'; text: string; skills: string[]; startsShell: boolean }
  | { type: 'shell'; command: string }
  | { type: 'assistant'; model?: string; isAborted: boolean; tools: ToolUse[] }
  | { type: 'other' }
);

const infoSchema = z.object({ role: z.string(), modelID: text, error: ifValid(z.object({ name: z.string() })) });
const partTypeSchema = z.object({ type: z.string() });
const textPartSchema = z.object({ text: z.string(), synthetic: ifValid(z.boolean()), ignored: ifValid(z.boolean()) });
const toolPartSchema = z.object({ callID: z.string(), tool: z.string(), state: toolStateSchema });

function ofType(type: string, parts: unknown[]): unknown[] {
  return parts.filter((part) => partTypeSchema.parse(part).type === type);
}

/** A 1.x message, from the database or from the JSON files before it. Throws on an unexpected shape. */
export function parseMessage(id: string, at: number, data: unknown, parts: unknown[]): Message {
  const { role, modelID, error } = infoSchema.parse(data);
  if (role === 'assistant') {
    const uses = ofType('tool', parts).map((part) => toolPartSchema.parse(part));
    const tools = uses.map(({ callID, tool, state }) => ({ id: callID, tool, state }));
    return { id, at, type: 'assistant', model: modelID, isAborted: error?.name === 'MessageAbortedError', tools };
  }
  if (role !== 'user') return { id, at, type: 'other' };
  const texts = ofType('text', parts).map((part) => textPartSchema.parse(part));
  const own = texts.filter((part) => !part.synthetic && !part.ignored).map((part) => part.text);
  const startsShell = texts.some(
    (part) => part.synthetic && part.text === 'The following tool was executed by the user',
  );
  return { id, at, type: 'user', text: own.join('\n\n'), skills: [], startsShell };
}

const skillSchema = z.object({ name: z.string() });
const userSchema = z.object({ text: z.string(), skills: ifValid(z.array(skillSchema)) });
const shellSchema = z.object({ command: z.string() });
const assistantSchema = z.object({
  model: ifValid(z.object({ id: z.string() })),
  content: z._default(z.array(z.unknown()), []),
  error: ifValid(z.object({ type: z.string() })),
});
const toolContentSchema = z.object({ id: z.string(), name: z.string(), state: toolStateSchema });

/** A 2.x message, which holds its own parts. Throws on an unexpected shape. */
export function parseMessageV2(id: string, at: number, type: string, data: unknown): Message {
  switch (type) {
    case 'user': {
      const user = userSchema.parse(data);
      return { id, at, type, text: user.text, skills: (user.skills ?? []).map(({ name }) => name), startsShell: false };
    }
    case 'skill':
      return { id, at, type: 'user', text: '', skills: [skillSchema.parse(data).name], startsShell: false };
    case 'shell':
      return { id, at, type, command: shellSchema.parse(data).command };
    case 'assistant': {
      const { model, content, error } = assistantSchema.parse(data);
      const uses = ofType('tool', content).map((part) => toolContentSchema.parse(part));
      const tools = uses.map(({ name, ...use }) => ({ ...use, tool: name }));
      return { id, at, type, model: model?.id, isAborted: error?.type === 'aborted', tools };
    }
    default:
      return { id, at, type: 'other' };
  }
}

/** A session's messages in order, each parsed when called, so that a bad one costs only itself. */
export type StoredMessages = Iterable<() => Message>;
