// A chat in VS Code. Only `requests` is read: `inputState` and `pendingRequests` hold text that was not sent.
import path from 'node:path';
import * as z from 'zod/mini';
import { counted } from '@/lib/base/wording/counts';
import { nativePath, windowFolder } from '@/lib/harness/editors';
import { edited, ifValid, ran, typed } from '@/lib/harness/happenings';
import { NO_HEADER } from '@/lib/harness/lines';
import { skillRead } from '@/lib/harness/skill-file';
import type { Happening, Sink } from '@/lib/harness/store';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { loadChat } from './chat-file';

const CANCELLED = 2;
/** The owner's answers to "Run this?" that mean no: denied, and skipped. */
const REFUSALS = [0, 5];
/** What the editor sends in place of `/name`, for a prompt file. */
const PROMPT_FILE = /^Follow instructions in \[([^\]]+)\.prompt\.md\]\(\S*\)\.?\s*/;

const text = ifValid(z.string());
const number = ifValid(z.number());
const flag = ifValid(z.boolean());
const uriSchema = z.object({ path: z.string() });

const terminalSchema = z.object({
  command: text,
  commandLine: ifValid(z.object({ original: text, userEdited: text })),
  terminalCommandState: ifValid(z.object({ exitCode: number })),
  terminalCommandOutput: ifValid(z.object({ text })),
});
const partSchema = z.object({
  kind: text,
  uri: ifValid(uriSchema),
  toolId: text,
  toolCallId: text,
  isConfirmed: ifValid(z.union([z.boolean(), z.object({ type: z.number() })])),
  invocationMessage: ifValid(z.object({ uris: z.record(z.string(), uriSchema) })),
  toolSpecificData: ifValid(terminalSchema),
});
const requestSchema = z.object({
  requestId: text,
  timestamp: number,
  message: z.object({ text: z.string() }),
  modelId: text,
  /** The button that sent it, such as "Continue". */
  confirmation: text,
  isSystemInitiated: flag,
  isCanceled: flag,
  modelState: ifValid(z.object({ value: number })),
  response: z.catch(z.array(z.catch(partSchema, {})), []),
});
const chatSchema = z.object({ sessionId: text, creationDate: number, requests: z.array(z.unknown()) });

type Request = z.infer<typeof requestSchema>;

function fromPart(part: z.infer<typeof partSchema>, cwd: string | undefined): Happening[] {
  const { kind, uri, toolId: tool = '', isConfirmed, toolSpecificData: terminal } = part;
  if (uri && (kind === 'textEditGroup' || kind === 'notebookEditGroup')) return [edited(nativePath(uri.path), cwd)];
  if (kind !== 'toolInvocationSerialized') return [];
  if (typeof isConfirmed === 'object' ? REFUSALS.includes(isConfirmed.type) : isConfirmed === false)
    return [{ type: 'denial', by: 'owner', tool, reason: '' }];
  if (tool === 'copilot_readFile')
    return Object.values(part.invocationMessage?.uris ?? {}).flatMap((file) => skillRead(file.path));

  const command = terminal?.commandLine?.userEdited ?? terminal?.commandLine?.original ?? terminal?.command;
  // A call that still waits for its yes has not run.
  if (!command || isConfirmed === undefined) return [];
  const code = terminal?.terminalCommandState?.exitCode;
  return [ran(command, code === undefined ? null : code !== 0, terminal?.terminalCommandOutput?.text ?? '')];
}

/** Each with a name that lasts while the response grows. */
function happeningsOf(request: Request, cwd: string | undefined): Map<string, Happening> {
  const found = new Map<string, Happening>();
  const isTyped = request.confirmation === undefined && !request.isSystemInitiated;
  const [prompt] = isTyped ? typed(withoutWrappers(request.message.text.replace(PROMPT_FILE, '/$1 '))) : [];
  if (prompt) found.set('prompt', prompt);
  for (const [place, part] of request.response.entries())
    for (const happening of fromPart(part, cwd)) found.set(part.toolCallId ?? String(place), happening);
  if (request.isCanceled || request.modelState?.value === CANCELLED) found.set('stop', { type: 'interrupt' });
  return found;
}

/** A fork gives its copies new ids, without the usual prefix, and times that count up from its own. */
function isForkedCopy({ requestId = '', timestamp }: Request, place: number, createdAt: number | undefined): boolean {
  return createdAt !== undefined && timestamp === createdAt + place && !requestId.startsWith('request_');
}

/** Reads the whole chat, since any change may rewrite an earlier part. So there is no cursor. */
export function readChat(file: string, sink: Sink): null {
  const chat = chatSchema.safeParse(loadChat(file, sink)).data;
  if (!chat) sink.problem(NO_HEADER);
  if (!chat?.requests.length) return null;

  const { sessionId: session = path.parse(file).name, creationDate } = chat;
  const cwd = windowFolder(path.resolve(file, '..', '..'));
  let lost = 0;
  for (const [place, raw] of chat.requests.entries()) {
    const request = requestSchema.safeParse(raw).data;
    const sentAt = request?.timestamp ?? creationDate;
    if (!request || sentAt === undefined) {
      lost += 1;
      continue;
    }
    sink.session({ id: session, cwd, model: request.modelId?.replace(/^copilot\//, ''), startedAt: creationDate });
    if (isForkedCopy(request, place, creationDate)) continue;
    // Only the request has a time. A millisecond each keeps what followed in order.
    let at = sentAt;
    for (const [name, happening] of happeningsOf(request, cwd))
      sink.entry({ ...happening, session, key: `${request.requestId ?? `${session}:${place}`}:${name}`, at: at++ });
  }
  if (lost > 0) sink.problem(`${counted(lost, 'request')} of an unexpected shape, which may be a format change`);
  return null;
}
