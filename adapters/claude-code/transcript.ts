import { checksum } from '@/lib/base/files/names';
import { ran } from '@/lib/harness/happenings';
import { mayHideError } from '@/lib/harness/hidden-errors';
import { type RecordHandler, readTranscript } from '@/lib/harness/lines';
import type { Entry, Happening, Sink, Source } from '@/lib/harness/store';
import { isInHistory } from './history';
import {
  EDITOR_MENTION,
  EDITOR_TOOLS,
  HUMAN_PAUSE_MS,
  identify,
  isScripted,
  mayBeEditor,
  renumbersRows,
  type State,
  stateSchema,
} from './identity';
import { worktreeOf } from './layout';
import { type Expectations, needsParsing } from './prefilter';
import { asRow, asText, blocksOf, type Row, textsOf } from './rows';
import { actionOf, outcomeOfError } from './tools';
import { typedIn, UNKNOWN_SKILL } from './typed';

interface Call {
  tool: string;
  key: string;
  at: number;
  action: Happening | undefined;
  /** Whether a command's result is only that it was started. */
  inBackground: boolean;
}

/** One read of one transcript. Entries are held to the end, since a later row can show that earlier ones are copies. */
class TranscriptReader implements RecordHandler, Expectations {
  private readonly entries: Entry[] = [];
  private readonly calls = new Map<string, Call>();
  private actions = 0;
  /** A fork starts with its copies: this many of the entries. */
  private copies = 0;
  /** Replies say which model ran and whether the rows before them are copies, until one is the session's own. */
  private isPastCopies = false;
  private isRenumbered = false;
  private session = '';
  private startedAt: number | undefined;

  constructor(
    private readonly file: string,
    private readonly state: State,
  ) {}

  awaitsReply = () => !this.isPastCopies || this.isRenumbered || this.isInDoubt();
  openActions = () => this.actions;
  isAction = (callId: string) => this.calls.get(callId)?.action !== undefined;
  wanted = (line: Buffer) => needsParsing(line, this);

  needsOutput(callId: string): boolean {
    const action = this.calls.get(callId)?.action;
    return action?.type === 'command' && mayHideError(action.command);
  }

  look(callId: string, tool: string): void {
    this.close(callId);
    this.calls.set(callId, { tool, key: callId, at: 0, action: undefined, inBackground: false });
  }

  succeed(callId: string, output = ''): void {
    const call = this.close(callId);
    if (!call?.action) return;
    const { key, at, action, inBackground } = call;
    this.add(key, at, action.type === 'command' && !inBackground ? ran(action.command, false, output) : action);
  }

  record(row: Row, line: number): void {
    const attachment = asRow(row.attachment);
    const isQueued = row.type === 'attachment' && attachment.type === 'queued_command';
    const isCommand =
      row.type === 'system' && (row.subtype === 'local_command' || UNKNOWN_SKILL.test(asText(row.content) ?? ''));
    if (row.type !== 'user' && row.type !== 'assistant' && !isQueued && !isCommand) return;
    const at = this.note(row);
    const key = asText(row.uuid) ?? `${this.session}:${line}`;
    const message = asRow(row.message);

    if (row.type === 'assistant') this.takeReply(row, message, key, at);
    else if (isCommand) this.takeTyped(row, typedIn(row, row.content), key, at);
    else if (isQueued) {
      const isTyped = (attachment.commandMode ?? 'prompt') === 'prompt';
      if (isTyped) this.takeTyped(row, typedIn(attachment, attachment.prompt), key, at);
    } else if (!this.takeResults(row, message, key, at)) {
      const typed = typedIn(row, message.content);
      if (typed.length > 0) this.abandonCalls();
      this.takeTyped(row, typed, key, at);
    }
    if (this.isCopy(row)) this.copies = this.entries.length;
    else if (row.type === 'assistant' && message.model !== '<synthetic>') this.isPastCopies = true;
  }

  /** Reports what was read. Returns whether it must be read again, with the result or reply that is still to come. */
  finish(sink: Sink): boolean {
    // An opening prompt gets its lasting key from the reply.
    const isUnanswered = this.isRenumbered && this.state.replyId === undefined && !this.isPastCopies;
    const isWaiting = isUnanswered || this.actions > 0;
    this.abandonCalls();
    const { id, parent, cwd, model, scripted } = this.state;
    if (id === undefined) return false;
    const startedAt = this.copies > 0 ? this.entries[this.copies]?.at : this.startedAt;
    sink.session({ id, parent, cwd, worktree: worktreeOf(cwd), model, scripted, startedAt });
    this.entries.forEach((entry, place) => {
      if (place < this.copies) entry.provenance = 'copy';
      if (entry.session !== id) sink.session({ id: entry.session, cwd, worktree: worktreeOf(cwd) });
      if (!isUnanswered) sink.entry(entry);
      else if (entry.type === 'prompt') sink.entry({ ...entry, provenance: 'recovered' });
    });
    return isWaiting;
  }

  /** Keeps what any row says about its session, and returns the row's time. */
  private note(row: Row): number {
    const { state } = this;
    const at = (typeof row.timestamp === 'string' && Date.parse(row.timestamp)) || state.at;
    if (at === undefined) throw new Error('The row has no time.');
    if (state.id === undefined) Object.assign(state, identify(this.file, row));
    this.session = state.id ?? '';
    state.cwd ??= asText(row.cwd);
    state.at = at;
    this.startedAt ??= at;
    this.isRenumbered = renumbersRows(row);
    return at;
  }

  private isInDoubt(): boolean {
    return this.state.scripted === true && this.state.mayBeEditor === true;
  }

  private notePerson(): void {
    if (this.isInDoubt()) this.state.scripted = false;
  }

  private isCopy(row: Row): boolean {
    const { state } = this;
    if (row.forkedFrom !== undefined) state.marksCopies = true;
    // After /branch, new rows keep the source's `session_id` too.
    if (state.marksCopies) return row.forkedFrom !== undefined;
    const own = state.parent ?? state.id;
    return (row.sessionId ?? own) !== own || (row.session_id ?? own) !== own;
  }

  private add(key: string, at: number, happening: Happening): void {
    const isPrompt = happening.type === 'prompt';
    if (happening.type === 'interrupt' || (isPrompt && happening.form === 'feedback')) this.notePerson();
    // Words typed into a subagent's rejection were typed in the session that the owner had open.
    const session = isPrompt ? (this.state.parent ?? this.session) : this.session;
    this.entries.push({ session, key: isPrompt ? key : `${key}:event`, at, ...happening });
  }

  private takeTyped(row: Row, typed: Happening[], rowKey: string, at: number): void {
    const { state } = this;
    if (row.isSidechain === true || state.parent !== undefined) return;
    for (const happening of typed) {
      const isKeyedByReply = this.isRenumbered && state.replyId !== undefined;
      this.add(isKeyedByReply ? `${state.replyId}:${checksum(JSON.stringify(happening))}` : rowKey, at, happening);
      if (happening.type !== 'prompt' || state.scripted === false || row.type !== 'user') continue;
      if (happening.form === 'prompt') {
        state.scripted =
          isScripted(row) || (row.sessionKind === 'bg' && !isInHistory(this.file, this.session, happening.text));
        state.mayBeEditor = mayBeEditor(row);
      }
      if (at - (state.repliedAt ?? at) >= HUMAN_PAUSE_MS || EDITOR_MENTION.test(happening.text)) this.notePerson();
      state.repliedAt = undefined;
    }
  }

  private takeReply(row: Row, message: Row, rowKey: string, at: number): void {
    const { state } = this;
    // Errors and "No response requested" are written as replies of a made-up model.
    const isSynthetic = message.model === '<synthetic>';
    if (!isSynthetic) state.model ??= asText(message.model);
    // A script waits after an error too.
    state.repliedAt = isSynthetic ? undefined : at;
    const replyId = this.isRenumbered && !isSynthetic && row.isSidechain !== true ? asText(message.id) : undefined;
    if (replyId && state.replyId === undefined) {
      // The opening prompts follow no message, so they go by the one that answers them.
      for (const [place, entry] of this.entries.entries()) entry.key = `${replyId}:opening:${place}`;
    }
    state.replyId = replyId ?? state.replyId;

    for (const block of blocksOf(message.content, 'tool_use')) {
      const [id = rowKey, tool = '', input] = [asText(block.id), asText(block.name), asRow(block.input)];
      if (tool.startsWith(EDITOR_TOOLS)) this.notePerson();
      const action = actionOf(tool, input);
      this.close(id);
      if (action) this.actions += 1;
      const key = `${this.isRenumbered ? (asText(message.id) ?? rowKey) : rowKey}:${id}`;
      this.calls.set(id, { tool, key, at, action, inBackground: input.run_in_background === true });
    }
  }

  /** Returns whether the row holds tool results. */
  private takeResults(row: Row, message: Row, rowKey: string, at: number): boolean {
    const results = blocksOf(message.content, 'tool_result');
    for (const result of results) {
      const callId = asText(result.tool_use_id) ?? '';
      if (result.is_error !== true && row.toolDenialKind === undefined) {
        this.succeed(callId, textsOf(result.content).join('\n'));
        continue;
      }
      const call = this.close(callId);
      for (const happening of outcomeOfError(call?.tool ?? '', call?.action, row, result)) {
        if (happening.type === 'command' && call) this.add(call.key, call.at, happening);
        else if (call?.action && happening.type === 'denial') this.add(call.key, at, happening);
        else this.add(this.isRenumbered ? callId : `${rowKey}:${callId}`, at, happening);
      }
    }
    return results.length > 0;
  }

  private close(callId: string): Call | undefined {
    const call = this.calls.get(callId);
    this.calls.delete(callId);
    if (call?.action) this.actions -= 1;
    return call;
  }

  /** Reports the calls that have no result. One that arrives after all replaces the report, under the same key. */
  private abandonCalls(): void {
    for (const { key, at, action } of this.calls.values()) if (action) this.add(key, at, action);
    this.calls.clear();
    this.actions = 0;
  }
}

export function readSession(source: Source, cursor: unknown, sink: Sink, { prefilter = true } = {}): unknown {
  let reader: TranscriptReader | undefined;
  const next = readTranscript(source, cursor, sink, {
    state: stateSchema,
    start: () => ({}),
    handler(state) {
      const own = new TranscriptReader(source.path, state);
      reader = own;
      return prefilter ? own : { record: (row, line) => own.record(row, line) };
    },
  });
  // A cursor holds no text, so a call that awaits its result, or a prompt its key, is read again.
  return reader?.finish(sink) ? cursor : next;
}
