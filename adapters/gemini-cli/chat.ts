import path from 'node:path';
import * as z from 'zod/mini';
import { messageOf } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { isRecord } from '@/lib/base/files/schema';
import { shellLine, typed } from '@/lib/harness/happenings';
import type { RecordHandler } from '@/lib/harness/lines';
import type { Happening, Sink } from '@/lib/harness/store';
import { type Template, unexpanded } from '@/lib/harness/templates';
import { settingsHomeOf } from './home';
import { placeOf, projectAbove, projectOf, worktreeOf } from './project';
import { headerSchema, isToolResult, type Message, messageSchema, textsOf } from './records';
import { fromToolCall } from './tools';
import { customCommands, isCanned, ownText, shellCommand, steeringHint } from './typed';

/** A new time of last change, or a tool's result, which its call holds too. */
const UNREAD_ROW = /^\{"\$set":\{"lastUpdated":"[^"]*"\}\}|^[^[]*"type":"user","content":\[\{"functionResponse"/;
const BAD_MESSAGES = 'some messages are of an unexpected shape';
const BLOCKED = 'Agent execution blocked: ';
/** A compression writes its copies in one go. In a log a `$patch` ends them, and the long limit is for a lost one. */
const COPIES_IN_LIST_MS = 1000;
const COPIES_IN_LOG_MS = 60_000;

/** What the records so far say about the chat. It is kept between reads, so texts appear only as hashes. */
export const chatSchema = z.object({
  /** Empty until the header is read. */
  id: z.string(),
  startedAt: z.number(),
  projectHash: z.optional(z.string()),
  cwd: z.optional(z.string()),
  isSubagent: z.boolean(),
  isImport: z.boolean(),
  /** When the compression whose copies are being read took place. */
  snapshotAt: z.nullable(z.number()),
  hookReasons: z.array(z.string()),
  lastPrompt: z.nullable(z.object({ shown: z.string(), sent: z.string() })),
});

export type Chat = z.infer<typeof chatSchema>;

export function newChat(): Chat {
  const flags = { isSubagent: false, isImport: false };
  return { id: '', startedAt: 0, ...flags, snapshotAt: null, hookReasons: [], lastPrompt: null };
}

/** Reads one chat: the lines of a log, or the single object of the old format. */
export class ChatReader implements RecordHandler {
  private readonly isOldFormat: boolean;
  private templates: Template[] | undefined;

  constructor(
    private readonly chat: Chat,
    private readonly file: string,
    private readonly sink: Sink,
  ) {
    this.isOldFormat = file.endsWith('.json');
  }

  wanted(line: Buffer): boolean {
    return !UNREAD_ROW.test(line.toString('latin1', 0, 160)) || line.includes('User steering update:');
  }

  record(row: Record<string, unknown>): void {
    if (this.chat.id === '' && 'sessionId' in row) this.header(row);
    if (this.chat.id === '') return;
    const { messages } = isRecord(row.$set) ? row.$set : row;
    if (Array.isArray(messages)) this.list(messages);
    // Its `removeIds` are not applied: compression, interrupts and resumes all remove prompts that were typed.
    else if ('$patch' in row) this.chat.snapshotAt = null;
    else if (row.type === 'user' || row.type === 'gemini' || row.type === 'info' || row.type === 'warning')
      this.message(messageSchema.parse(row), COPIES_IN_LOG_MS);
  }

  private header(row: unknown): void {
    const { chat, sink } = this;
    const { sessionId: id, startTime: startedAt, projectHash, kind } = headerSchema.parse(row);
    const { parent } = placeOf(this.file);
    Object.assign(chat, { id, startedAt, projectHash, isSubagent: kind === 'subagent' || parent !== undefined });
    try {
      chat.cwd = projectOf(this.file, projectHash);
    } catch (error) {
      sink.problem(`its project is unknown: ${messageOf(error)}`);
    }
    const scripted = chat.isSubagent && parent === undefined;
    sink.session({ id, cwd: chat.cwd, worktree: worktreeOf(chat.cwd), parent, startedAt, scripted });
  }

  private list(messages: unknown[]): void {
    const parsed = messages.map((message) => messageSchema.safeParse(message).data);
    this.chat.snapshotAt = null;
    for (const message of parsed) if (message) this.message(message, COPIES_IN_LIST_MS);
    this.chat.snapshotAt = null;
    if (!parsed.includes(undefined)) return;
    // In a log, a throw has the line reported on every later read too.
    if (!this.isOldFormat) throw new Error(BAD_MESSAGES);
    this.sink.problem(BAD_MESSAGES);
  }

  private message(message: Message, copiesWithin: number): void {
    const { chat } = this;
    const [first = ''] = textsOf(message.content);
    if (message.type === 'info' && message.id.startsWith('import-')) chat.isImport = true;
    if (chat.isImport && message.timestamp < chat.startedAt) return;
    if (message.type === 'user' && first.trimEnd().endsWith('</state_snapshot>')) chat.snapshotAt = message.timestamp;
    const sinceSnapshot = message.timestamp - (chat.snapshotAt ?? Number.NEGATIVE_INFINITY);
    if (Math.abs(sinceSnapshot) < copiesWithin && !message.displayContent) return;

    if (message.type === 'gemini') this.reply(message);
    else if (message.type === 'user' && !chat.isSubagent)
      this.report(message.id, message.timestamp, this.typed(message));
    else if (message.type === 'info' && first === 'Request cancelled.')
      this.report(message.id, message.timestamp, [{ type: 'interrupt' }]);
    else if (message.type === 'warning' && first.startsWith(BLOCKED))
      chat.hookReasons = [...new Set(chat.hookReasons).add(stableId(first.slice(BLOCKED.length).trim()))];
  }

  private typed(message: Message): Happening[] {
    const parts = textsOf(message.content);
    const hint = steeringHint(parts);
    if (hint !== undefined) return typed(hint, false);
    if (isToolResult(message)) return [];

    const sent = ownText(parts);
    const command = shellCommand(sent);
    if (command !== undefined) return [shellLine(command)];
    const shown = ownText(textsOf(message.displayContent)) || sent;
    // A command is never sent as it was typed.
    const isCommand = shown !== sent && shown.startsWith('/');
    if (sent === '' || isCanned(sent) || this.isRetry(shown, sent, isCommand)) return [];
    const words = this.isOldFormat ? unexpanded(shown, this.commands()) : shown;
    return typed(words, isCommand || words !== shown);
  }

  /** When a hook asks for another turn, its reason is sent as a user message that displays as the last prompt. */
  private isRetry(shown: string, sent: string, isCommand: boolean): boolean {
    const { chat } = this;
    if (chat.hookReasons.includes(stableId(sent))) return true;
    // A template may take in a file or a shell's output, so two uses of a command need only begin alike.
    const prompt = { shown: stableId(shown), sent: stableId(isCommand ? sent.replace(/\s.*/s, '') : sent) };
    if (shown !== sent && chat.lastPrompt?.shown === prompt.shown && chat.lastPrompt.sent !== prompt.sent) return true;
    chat.lastPrompt = prompt;
    return false;
  }

  private commands(): Template[] {
    const { cwd } = this.chat;
    const folders = [...(cwd ? [path.join(cwd, '.gemini')] : []), settingsHomeOf(placeOf(this.file).home)];
    this.templates ??= folders.flatMap(customCommands);
    return this.templates;
  }

  private reply({ model, toolCalls, timestamp }: Message): void {
    const { chat } = this;
    for (const call of toolCalls ?? []) {
      chat.cwd ??= projectAbove(call.args.file_path ?? call.args.absolute_path ?? '', chat.projectHash);
      this.report(call.id, call.timestamp ?? timestamp, fromToolCall(call, chat.cwd, this.isOldFormat));
    }
    this.sink.session({ id: chat.id, cwd: chat.cwd, model });
  }

  private report(id: string, at: number, happenings: Happening[]): void {
    const { id: session } = this.chat;
    for (const happening of happenings)
      this.sink.entry({ ...happening, session, key: `${session}:${id}:${happening.type}`, at });
  }
}
