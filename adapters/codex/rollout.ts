import * as z from 'zod/mini';
import { stableId } from '@/lib/base/files/ids';
import { ifValid, recordTime, typed } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import type { RecordHandler } from '@/lib/harness/lines';
import type { Happening, Sink } from '@/lib/harness/store';
import { type Template, unexpanded } from '@/lib/harness/templates';
import { applyMeta, enterTurn, isCopy, isImporting, isLaterTurn, type Thread } from './thread';
import {
  type Call,
  fromCall,
  fromExecution,
  fromFileChange,
  hookDenial,
  outputTexts,
  parseCall,
  toolName,
} from './tools';
import { customPrompts, typedPart } from './typed';
import { worktreeFinder } from './worktree';

const ROW_HEAD = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/;
const UNREAD_ROWS = new Set(['compacted', 'world_state', 'token_usage_record']);
const UNREAD_PAYLOADS = new Set(['message', 'reasoning', 'agent_message', 'agent_reasoning', 'token_count']);
const DELEGATION = /^\s*<codex_delegation>\s*<source_thread_id>([^<]+)</;

const text = ifValid(z.string());
const rowSchema = z.object({ timestamp: recordTime, ordinal: ifValid(z.number()) });
const payloadSchema = z.object({
  type: text,
  role: text,
  turn_id: text,
  call_id: text,
  model: text,
  reason: text,
  item: ifValid(z.looseObject({ type: z.string(), id: text })),
  output: z.optional(z.unknown()),
});
const messageSchema = z.object({ content: z.array(z.object({ type: z.string(), text, name: text })) });
const eventMessageSchema = z.object({ message: z.string() });

type Payload = z.infer<typeof payloadSchema>;

/** Reads the rows of one rollout file. */
export class RolloutReader implements RecordHandler {
  /** Calls that wait for their output. They hold text, so no cursor may be taken while there are any. */
  readonly openCalls = new Map<string, Call>();
  private templates: Template[] | undefined;
  private at = 0;
  private ordinal: number | undefined;

  constructor(
    private readonly thread: Thread,
    private readonly sink: Sink,
    private readonly machine: Machine,
  ) {}

  wanted(line: Buffer): boolean {
    const [, row = '', payload = ''] = ROW_HEAD.exec(line.toString('latin1', 0, 160)) ?? [];
    if (UNREAD_ROWS.has(row) || UNREAD_PAYLOADS.has(payload)) return false;
    if (this.thread.generation !== 'paginated' || !payload.endsWith('_call_output')) return true;
    return line.includes('blocked by PreToolUse') || line.includes('codex_delegation');
  }

  record(row: Record<string, unknown>, line: number): void {
    const { thread } = this;
    const isBareHeader = thread.id === '' && row.type === undefined && row.id !== undefined;
    if (isBareHeader || row.type === 'session_meta') this.header(row, isBareHeader);
    else if (thread.id === '') return;
    else if (row.type === 'event_msg' || row.type === 'response_item' || row.type === 'turn_context') {
      ({ timestamp: this.at, ordinal: this.ordinal } = rowSchema.parse(row));
      this.payload(row.payload);
    } else if (thread.generation === 'bare') {
      // These rows have no time of their own; this keeps them in order.
      this.at = thread.startedAt + line;
      this.payload(row);
    }
  }

  private header(row: Record<string, unknown>, isBare: boolean): void {
    const { timestamp, ordinal } = rowSchema.parse(row);
    const header = applyMeta(this.thread, isBare ? row : row.payload, timestamp, ordinal !== undefined);
    if (isBare) this.thread.generation = 'bare';
    if (!header) return;
    const { git, scripted, ...facts } = header;
    const worktree = worktreeFinder(this.machine).find(facts.cwd, git);
    this.sink.session({ ...facts, worktree, remote: git?.repository_url, scripted: isBare ? undefined : scripted });
  }

  private payload(raw: unknown): void {
    const { thread } = this;
    const payload = payloadSchema.parse(raw);
    if (payload.type === 'task_started' || payload.type === 'turn_started') this.openCalls.clear();
    // A command left running reports under the turn that started it.
    const mayBeLate = payload.item !== undefined && payload.item.type !== 'UserMessage';
    if (!mayBeLate || isLaterTurn(thread, payload.turn_id)) enterTurn(thread, payload.turn_id);
    switch (payload.type) {
      case undefined:
        if (payload.model) this.sink.session({ id: thread.id, model: payload.model });
        break;
      case 'item_completed':
        if (payload.item) this.item(payload.item);
        break;
      case 'user_message':
        this.prompt(eventMessageSchema.parse(raw).message);
        break;
      case 'message':
        if (thread.generation === 'bare' && payload.role === 'user') this.bareMessage(raw);
        break;
      case 'turn_aborted':
        if (payload.reason === 'interrupted') this.report(`aborted:${thread.promptsInTurn}`, [{ type: 'interrupt' }]);
        break;
      case 'patch_apply_end':
        this.report(payload.call_id, fromFileChange(raw, thread.cwd));
        break;
      case 'function_call':
      case 'custom_tool_call':
      case 'local_shell_call':
        this.call(payload.call_id, parseCall(raw));
        break;
      case 'function_call_output':
      case 'custom_tool_call_output':
        this.output(payload);
        break;
    }
  }

  private item(item: NonNullable<Payload['item']>): void {
    if (item.type === 'CommandExecution') this.report(item.id, fromExecution(item));
    else if (item.type === 'FileChange') this.report(item.id, fromFileChange(item, this.thread.cwd));
    else if (item.type === 'UserMessage') {
      const { content } = messageSchema.parse(item);
      const texts = content.flatMap((part) => (part.type === 'text' && part.text ? [part.text] : []));
      const skills = content.flatMap((part) => (part.type === 'skill' && part.name ? [part.name] : []));
      this.prompt(texts.join('\n'), skills);
    }
  }

  private bareMessage(raw: unknown): void {
    const { thread } = this;
    const message = messageSchema.parse(raw).content.map((part) => part.text ?? '');
    const context = message.find((part) => part.startsWith('<environment_context>'));
    if (context !== undefined && thread.cwd === undefined) {
      thread.cwd = /<cwd>(.+)<\/cwd>|^Current working directory: (.+)/m.exec(context)?.slice(1).join('');
      // There is no flag yet. `codex exec` never asks for approval, and a person who chooses that lifts the sandbox too.
      const scripted = context.includes('<approval_policy>never<') && !context.includes('danger-full-access');
      this.sink.session({ id: thread.id, cwd: thread.cwd, scripted });
    }
    this.prompt(message.join('\n'));
  }

  private prompt(message: string, skills: string[] = []): void {
    const { thread } = this;
    this.noteDelegation(message);
    this.templates ??= customPrompts(this.machine);
    const sent = typedPart(message);
    const words = unexpanded(sent, this.templates);
    thread.promptsInTurn += 1;
    thread.hasPrompt = true;
    if (thread.isSubagent) return;

    // Built-in commands leave no message, so only a custom prompt or a skill is a command here.
    const isCommand = words !== sent || skills.some((name) => words.startsWith(`$${name}`));
    this.report(`prompt:${thread.promptsInTurn}:${stableId(message)}`, [
      ...typed(words, isCommand),
      ...skills.map((name) => ({ type: 'skill', by: 'owner', name }) as const),
    ]);
  }

  /** A thread that another thread created says so only in its first input. */
  private noteDelegation(input: string): void {
    const parent = this.thread.hasPrompt ? undefined : DELEGATION.exec(input)?.[1];
    if (parent) this.sink.session({ id: this.thread.id, parent });
  }

  private call(id: string | undefined, call: Call): void {
    this.thread.lastTool = toolName(call);
    if (id !== undefined && this.thread.generation !== 'paginated') this.openCalls.set(id, call);
  }

  private output({ call_id: id = '', output }: Payload): void {
    const texts = outputTexts(output);
    const call = this.openCalls.get(id);
    this.openCalls.delete(id);
    this.noteDelegation(texts[0] ?? '');
    const denial = hookDenial(texts, call ? toolName(call) : this.thread.lastTool);
    this.report(id, denial.length > 0 || !call ? denial : fromCall(call, texts.join(''), this.thread.cwd));
  }

  private report(id: string | undefined, happenings: Happening[]): void {
    const { thread, at } = this;
    if (isImporting(thread)) this.sink.session({ id: thread.id, imported: true });
    if (isCopy(thread, this.ordinal)) return;
    for (const happening of happenings) {
      const subject = happening.type === 'edit' ? happening.path : happening.type === 'skill' ? happening.name : '';
      const key = [thread.origin, thread.turn, id ?? at, happening.type, subject].join(':');
      this.sink.entry({ ...happening, session: thread.id, key, at });
    }
  }
}
