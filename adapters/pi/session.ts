// A session file, formats 1 to 3. Its rows form a tree, and what was typed on an abandoned branch was still typed.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { ifValid, recordTime, shellLine } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import type { RecordHandler } from '@/lib/harness/lines';
import { textOfBlocks } from '@/lib/harness/payload';
import type { Happening, Sink } from '@/lib/harness/store';
import type { Template } from '@/lib/harness/templates';
import { type Call, callSchema, fromCall } from './tools';
import { fromUserText, templatesIn } from './typed';

/** A prompt that arrives sooner than this after the start was on the command line. */
const STARTUP_MS = 2000;
const ID_IN_PATH = /_([^_\\/]+)\.jsonl$/;

const text = ifValid(z.string());
const headerSchema = z.object({
  id: z.string(),
  timestamp: recordTime,
  cwd: text,
  parentSession: text,
  branchedFrom: text,
});
const rowSchema = z.object({
  timestamp: recordTime,
  message: z.object({
    role: z.string(),
    timestamp: ifValid(z.number()),
    content: z.optional(z.unknown()),
    command: text,
    model: text,
    stopReason: text,
    toolCallId: text,
    isError: ifValid(z.boolean()),
  }),
});

/** What the rows so far say about the session. It is kept between reads. */
export const sessionSchema = z.object({
  header: z.nullable(
    z.object({ id: z.string(), startedAt: z.number(), cwd: text, isFork: z.boolean(), lostOriginal: text }),
  ),
  prompts: z.number(),
});

type Session = z.infer<typeof sessionSchema>;
type Header = NonNullable<Session['header']>;
type Message = z.infer<typeof rowSchema>['message'];

const textIn = ({ content }: Message) => (typeof content === 'string' ? content : textOfBlocks(content));

export class SessionReader implements RecordHandler {
  private openCalls: Call[] = [];
  private templates: Template[] | undefined;

  constructor(
    private readonly session: Session,
    private readonly sink: Sink,
    private readonly machine: Machine,
  ) {}

  /** Whether the next read has to cover the same rows, to pair a call with its result. */
  get awaitsResult(): boolean {
    return this.openCalls.length > 0;
  }

  record(row: Record<string, unknown>): void {
    const { header } = this.session;
    if (!header && row.type === 'session') this.start(headerSchema.parse(row));
    if (!header || row.type !== 'message') return;
    const { timestamp, message } = rowSchema.parse(row);
    const at = message.timestamp ?? timestamp;
    // A fork starts with a copy of the other session's messages, at their own times.
    const provenance = header.isFork && at < header.startedAt ? 'copy' : undefined;
    const typedIn = provenance ? header.lostOriginal : header.id;
    if (typedIn === undefined) return;

    for (const happening of this.happeningsOf(message, header)) {
      // Rows of format 1 get their ids only when pi next opens the file, so a key is made of the time.
      const key = [typedIn, at, message.toolCallId ?? message.role, happening.type].join(':');
      // An answer's own time is when it began, and the row's is when it was stopped.
      const when = happening.type === 'interrupt' ? timestamp : at;
      this.sink.entry({ ...happening, session: header.id, key, at: when, provenance });
      if (happening.type === 'prompt') this.notePrompt(header, at);
    }
  }

  private start({ id, timestamp: startedAt, cwd, parentSession, branchedFrom }: z.infer<typeof headerSchema>): void {
    const original = parentSession ?? branchedFrom;
    // Copies are read only where the original cannot be, and under its keys, in case it was read before.
    const lostOriginal = original && !fs.existsSync(original) ? ID_IN_PATH.exec(original)?.[1] : undefined;
    this.session.header = { id, startedAt, cwd, isFork: Boolean(original), lostOriginal };
    this.sink.session({ id, cwd, startedAt });
  }

  /** Nothing marks a run of `pi -p`. It is known by having no prompt but the one on its command line. */
  private notePrompt({ id, startedAt }: Header, at: number): void {
    this.session.prompts += 1;
    this.sink.session({ id, scripted: this.session.prompts === 1 && at >= startedAt && at - startedAt < STARTUP_MS });
  }

  private happeningsOf(message: Message, { id, cwd }: Header): Happening[] {
    switch (message.role) {
      case 'user':
        this.templates ??= templatesIn(cwd, this.machine);
        return fromUserText(textIn(message), this.templates);
      case 'bashExecution':
        return message.command ? [shellLine(message.command)] : [];
      case 'assistant': {
        this.sink.session({ id, model: message.model });
        const isAborted = message.stopReason === 'aborted';
        const blocks = Array.isArray(message.content) && !isAborted ? message.content : [];
        this.openCalls = blocks.flatMap((block) => callSchema.safeParse(block).data ?? []);
        return isAborted ? [{ type: 'interrupt' }] : [];
      }
      case 'toolResult': {
        const call = this.openCalls.find((open) => open.id === message.toolCallId);
        this.openCalls = this.openCalls.filter((open) => open !== call);
        return call ? fromCall(call, textIn(message), message.isError ?? false, cwd) : [];
      }
      default:
        return [];
    }
  }
}
