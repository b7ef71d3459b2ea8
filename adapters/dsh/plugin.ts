// The native plugin. DSH's bridge for command hooks would run them in its sandbox, with no way to tell who spoke.
import type { Reply } from '@/lib/harness/wire';
import { closeWhenQuiet, forward } from '@/lib/hooks/forward';

interface Header {
  id: string;
  version?: number;
  origin?: string;
  agentPreset?: string;
}

interface Agent {
  session: { header: Header };
}

interface Start {
  agent: Agent;
  source?: string;
}

interface Message {
  content: unknown[];
  source: { kind: string; rpcId?: string };
}

interface Execution {
  agent?: Agent;
  name: string;
  arguments: unknown;
}

type Next<T> = () => Promise<T>;
type StepDecision = { kind: string; messages?: Message[] };
type ToolDecision = { kind: string; reason?: string; additionalContexts?: Message[] };

/** The part of DSH's plugin interface that is used here. */
interface Events {
  'agent/session-start'(start: Start): void;
  'agent/created'(start: Start): void;
  'agent/pre-step'(step: { agent: Agent; messages: Message[] }, next: Next<StepDecision>): Promise<StepDecision>;
  'agent/turn-stopping'(turn: { agent: Agent }): void;
  'tools/pre-execute'(call: Execution, next: Next<ToolDecision>): Promise<ToolDecision>;
  'tools/post-execute'(
    call: Execution,
    result: { content?: unknown; isError?: boolean },
    next: Next<ToolDecision>,
  ): Promise<ToolDecision>;
  'subagent/end'(end: { id: string; stopReason: string; lastAssistantMessage?: unknown }): void;
}

export interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): void;
  effect(setUp: () => () => unknown): void;
  get(service: 'workspaceRegistry'): { archiveSession(id: string): Promise<unknown> } | undefined;
}

export const name = 'pantry-signals';

function contextMessage({ version = 0 }: Header, text: string) {
  const source = version >= 4 ? { kind: `plugin:${name}` } : { kind: 'plugin', plugin: name };
  return { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source };
}

export function apply(ctx: Context): void {
  const headers = new Map<string, Header>();
  /** Only the web app gives a session a preset, and a prompt the id of its request. */
  const attended = new Set<string>();

  const send = (event: string, header: Header | undefined, more: object = {}): Promise<Reply> => {
    if (!header) return Promise.resolve({});
    headers.set(header.id, header);
    return forward({ event, header, scripted: !header.agentPreset && !attended.has(header.id), ...more });
  };
  const archive = async ({ archive: children = [] }: Reply) => {
    await Promise.allSettled(children.map(async (id) => ctx.get('workspaceRegistry')?.archiveSession(id)));
  };
  const closer = closeWhenQuiet((id) => send('close', headers.get(id)).then(archive));

  const start = async ({ agent, source }: Start) => {
    const { notice } = await send('agent/session-start', agent.session.header, { source });
    // DSH has no way to show a line in the conversation without sending it to the model.
    if (notice) console.error(notice);
  };
  ctx.on('agent/session-start', start);
  // This has taken its place. Releases that have both give only the one above a source.
  ctx.on('agent/created', (created) => (created.source === undefined ? undefined : start(created)));

  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    const { header } = agent.session;
    headers.set(header.id, header);
    if (header.origin !== 'subagent') closer.busy(header.id);
    const decision = await next();
    const typed = messages.filter(({ source }) => source.kind === 'user');
    if (decision.kind !== 'enter' || typed.length === 0) return decision;
    if (typed.some(({ source }) => source.rpcId)) attended.add(header.id);
    const { context } = await send('agent/pre-step', header, { content: typed.flatMap(({ content }) => content) });
    return context
      ? { ...decision, messages: [...(decision.messages ?? []), contextMessage(header, context)] }
      : decision;
  });

  ctx.on('tools/pre-execute', async ({ agent, name, arguments: args }, next) => {
    const { denial } = await send('tools/pre-execute', agent?.session.header, { name, arguments: args });
    return denial ? { kind: 'deny', reason: denial } : next();
  });

  ctx.on('tools/post-execute', async ({ agent, name, arguments: args }, { content, isError }, next) => {
    const decision = await next();
    const header = agent?.session.header;
    const { context } = await send('tools/post-execute', header, { name, arguments: args, content, isError });
    if (!context || !header) return decision;
    return {
      ...decision,
      additionalContexts: [...(decision.additionalContexts ?? []), contextMessage(header, context)],
    };
  });

  ctx.on('subagent/end', ({ id, stopReason, lastAssistantMessage: content }) =>
    send('subagent/end', headers.get(id), { stopReason, content }).then(archive),
  );

  ctx.on('agent/turn-stopping', ({ agent: { session } }) => {
    if (session.header.origin !== 'subagent') closer.idle(session.header.id);
  });
  ctx.effect(() => closer.closeAll);
}
