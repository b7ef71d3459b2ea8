import * as z from 'zod/mini';
import { typed } from '@/lib/harness/happenings';
import type { RecordHandler } from '@/lib/harness/lines';
import type { Entry, Happening, Sink } from '@/lib/harness/store';
import { withoutWrappers } from '@/lib/harness/wrappers';
import * as records from './records';
import { type Call, fromCall } from './tools';

const TYPE_AT_START = /^\{"type":"([^"]+)"/;
/** A fork records these again only if it changes them. */
const INHERITED_SETTINGS = ['request/context', 'approval/policy'];

/** What the records so far say about the session. It is kept between reads. */
export const logSchema = z.object({
  header: z.nullable(records.headerSchema),
  isPastSeed: z.boolean(),
  asksOwner: z.boolean(),
  /** Whether the owner has been at it, even if a script started it. */
  isAttended: z.boolean(),
});

export type Log = z.infer<typeof logSchema>;

/** Reads the records of one session log. */
export class LogReader implements RecordHandler {
  private readonly openCalls = new Map<string, Call>();
  private denials = 0;
  private at = 0;
  /** A fork of a fork marks the end of a copy twice and the last mark counts, so a fork's entries wait for the end. */
  private held: Entry[] = [];

  private readonly handlers: Record<string, (data: unknown) => void> = {
    'user/message': (data) => this.message(records.messageSchema.parse(data)),
    // A prompt that a hook refused is only ever in the inbox.
    'agent/inbox/spliced': (data) => {
      for (const message of records.spliceSchema.parse(data).inserted) this.message(message);
    },
    'command/run': (data) => {
      const { name, args = '', source } = records.commandSchema.parse(data);
      if (source?.kind === 'user') this.report(`command:${this.at}`, typed(`/${name} ${args.trim()}`.trim()));
    },
    'tool/call': (data) => {
      const call = records.callSchema.parse(data);
      this.openCalls.set(call.callId, call);
    },
    'hook/result': (data) => {
      const { point, decision } = records.hookSchema.parse(data);
      if (point === 'PreToolUse' && (decision === 'block' || decision === 'deny')) this.denials += 1;
    },
    'tool/result': (data) => {
      const { message } = records.resultSchema.parse(data);
      const call = this.openCalls.get(message.toolCallId);
      this.openCalls.delete(message.toolCallId);
      if (call) this.result(message.toolCallId, call, message);
    },
    'tool/code-dispatch': (data) => this.dispatch(data),
    'tool/ptc-dispatch': (data) => this.dispatch(data),
    'turn/end': (data) => {
      this.openCalls.clear();
      this.denials = 0;
      if (records.interruptSchema.safeParse(data).success) this.report(`end:${this.at}`, [{ type: 'interrupt' }]);
    },
    'approval/policy': (data) => {
      this.log.asksOwner = records.policySchema.parse(data).policy !== 'never';
    },
    'request/context': (data) => {
      const { model } = records.modelSchema.parse(data);
      if (this.log.header) this.sink.session({ id: this.log.header.id, model });
    },
    // A resume leaves this mark too, without `inherited`.
    'session/end-seed': (data) => {
      if (!records.seedEndSchema.safeParse(data).success) return;
      this.held = [];
      this.log.isPastSeed = true;
    },
  };

  constructor(
    private readonly log: Log,
    private readonly sink: Sink,
  ) {}

  wanted(line: Buffer): boolean {
    const type = TYPE_AT_START.exec(line.toString('latin1', 0, 64))?.[1];
    return type === undefined || type === 'session' || Object.hasOwn(this.handlers, type);
  }

  record(row: Record<string, unknown>): void {
    const { header } = this.log;
    if (!header && row.type === 'session') this.start(records.headerSchema.parse(row));
    if (!header || typeof row.type !== 'string' || !Object.hasOwn(this.handlers, row.type)) return;
    const { seq, time, data } = records.eventSchema.parse(row);
    if (seq < (header.seedLength ?? 0) && !INHERITED_SETTINGS.includes(row.type)) return;
    this.at = time;
    this.handlers[row.type]?.(data);
  }

  /** Ends the read. Returns false if the next one has to cover the same records, to pair a call with its result. */
  finish(): boolean {
    const { header, isPastSeed } = this.log;
    if (header?.isSeeded && !isPastSeed) {
      this.sink.problem('a fork with no end to its copied part; it is read again when the file changes');
      return false;
    }
    for (const entry of this.held) this.sink.entry(entry);
    return this.openCalls.size === 0;
  }

  private start(header: NonNullable<Log['header']>): void {
    this.log.header = header;
    const parent = header.origin === 'subagent' ? header.parentSession : undefined;
    this.sink.session({ id: header.id, cwd: header.cwd, parent, startedAt: header.createdAt });
  }

  private message({ id = `message:${this.at}`, content, source }: records.Message): void {
    const { header } = this.log;
    if (source.kind === 'skill-invocation' && source.name)
      this.report(id, [{ type: 'skill', by: 'owner', name: source.name }]);
    if (source.kind !== 'user' || !header) return;

    // Only the web interface sets `rpcId`. Without it, a child's message is the task that its parent wrote.
    const isFromWeb = source.rpcId !== undefined;
    if (header.origin === 'subagent' && !isFromWeb) return;
    this.log.isAttended ||= isFromWeb || header.agentPreset !== undefined;
    this.sink.session({ id: header.id, scripted: !this.log.isAttended });
    this.report(id, typed(withoutWrappers(records.textOf(content))));
  }

  private dispatch(data: unknown): void {
    const call = records.dispatchSchema.parse(data);
    this.result(call.subCallId, call, call);
  }

  private result(id: string, call: Call, { content, isError = false }: records.ToolResult): void {
    const isDenied = isError && this.denials > 0;
    if (isDenied) this.denials -= 1;
    const result = { text: records.textOf(content), isError, isDenied, asksOwner: this.log.asksOwner };
    // Some providers number their calls from zero in every turn.
    this.report(`${id}:${this.at}`, fromCall(call, result, this.log.header?.cwd));
  }

  /** Keys leave out `seq`, which changes when a log is upgraded to a newer format. */
  private report(id: string, happenings: Happening[]): void {
    const { header } = this.log;
    if (!header || (header.isSeeded && this.at < header.createdAt)) return;
    for (const happening of happenings) {
      const entry = { ...happening, session: header.id, key: `${header.id}:${id}:${happening.type}`, at: this.at };
      if (header.isSeeded) this.held.push(entry);
      else this.sink.entry(entry);
    }
  }
}
