// The CLI's log of events.
import * as z from 'zod/mini';
import { ifValid, recordTime, shellLine, typed } from '@/lib/harness/happenings';
import type { RecordHandler } from '@/lib/harness/lines';
import type { Happening, Sink } from '@/lib/harness/store';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { type Call, callSchema, commandOf, fromCall, resultSchema } from './tools';

/** Less time than a person takes to type a prompt, or to read an answer and quit. */
const MOMENT_MS = 2000;

const text = ifValid(z.string());
const time = ifValid(z.number());
const eventSchema = z.object({ id: z.string(), timestamp: recordTime, agentId: text, data: z.unknown() });
const startSchema = z.object({ sessionId: z.string(), selectedModel: text, context: ifValid(z.object({ cwd: text })) });
const messageSchema = z.object({ content: z.string(), source: text, isAutopilotContinuation: ifValid(z.boolean()) });
const skillSchema = z.object({ name: z.string(), trigger: text });
const detailsSchema = z.object({ newModel: text, reason: text });

/** What the events so far say about the session. It is kept between reads. */
export const sessionSchema = z.object({ id: text, cwd: text, startedAt: time, promptedAt: time, answeredAt: time });

export type Session = z.infer<typeof sessionSchema>;
type Event = z.infer<typeof eventSchema>;

export class EventReader implements RecordHandler {
  private readonly openCalls = new Map<string, Call>();

  constructor(
    private readonly session: Session,
    private readonly sink: Sink,
  ) {}

  /** Whether the next read has to cover the same events, to pair a call with its result. */
  get awaitsResult(): boolean {
    return this.openCalls.size > 0;
  }

  private readonly handlers: Record<string, (event: Event) => Happening[]> = {
    'session.start': ({ data, timestamp }) => {
      const { sessionId: id, selectedModel: model, context } = startSchema.parse(data);
      const facts = { id, cwd: context?.cwd, startedAt: timestamp };
      Object.assign(this.session, facts);
      this.sink.session({ ...facts, model });
      return [];
    },
    'session.model_change': ({ data }) => {
      if (this.session.id) this.sink.session({ id: this.session.id, model: detailsSchema.parse(data).newModel });
      return [];
    },
    'assistant.turn_end': ({ timestamp }) => {
      this.session.answeredAt = timestamp;
      return [];
    },
    // Nothing marks a run of `copilot -p`. It has its only prompt as it starts, and exits as soon as it has answered.
    'session.shutdown': ({ timestamp }) => {
      const { id, startedAt = 0, promptedAt = Infinity, answeredAt = 0 } = this.session;
      if (id)
        this.sink.session({
          id,
          scripted: Math.max(Math.abs(promptedAt - startedAt), timestamp - answeredAt) < MOMENT_MS,
        });
      this.openCalls.clear();
      return [];
    },
    // Skills, schedules and other agents send messages too, and `source` names them.
    'user.message': ({ data, agentId, timestamp }) => {
      const { content, source = 'user', isAutopilotContinuation } = messageSchema.parse(data);
      if (source !== 'user' || agentId || isAutopilotContinuation) return [];
      this.session.promptedAt = timestamp;
      return typed(withoutWrappers(content));
    },
    'tool.user_requested': ({ data }) => {
      const command = commandOf(callSchema.parse(data));
      return command ? [shellLine(command)] : [];
    },
    'tool.execution_start': ({ data }) => {
      const call = callSchema.parse(data);
      this.openCalls.set(call.toolCallId, call);
      return [];
    },
    'tool.execution_complete': ({ data }) => {
      const result = resultSchema.parse(data);
      const call = this.openCalls.get(result.toolCallId);
      this.openCalls.delete(result.toolCallId);
      return call && !result.isUserRequested ? fromCall(call, result, this.session.cwd) : [];
    },
    'skill.invoked': ({ data }) => {
      const { name, trigger } = skillSchema.parse(data);
      if (trigger === 'context-load') return [];
      return [{ type: 'skill', by: trigger === 'user-invoked' ? 'owner' : 'agent', name }];
    },
    abort: ({ data, agentId }) =>
      agentId || detailsSchema.parse(data).reason === 'autopilot_credit_limit' ? [] : [{ type: 'interrupt' }],
  };

  record(row: Record<string, unknown>): void {
    if (typeof row.type !== 'string' || !Object.hasOwn(this.handlers, row.type)) return;
    const event = eventSchema.parse(row);
    const happenings = this.handlers[row.type]?.(event) ?? [];
    const { id: session, startedAt = 0 } = this.session;
    if (session === undefined) return;
    // A fork starts with the other session's events, under their own ids and times.
    const { id, timestamp: at } = event;
    const provenance = at < startedAt ? 'copy' : undefined;
    for (const [place, happening] of happenings.entries())
      this.sink.entry({ ...happening, session, key: `${id}:${at}:${place}`, at, provenance });
  }
}
