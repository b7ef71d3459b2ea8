// The plugin for OpenCode 1.x, which has no command hooks. OpenCode calls every export, so there is only one.
import type { Reply } from '@/lib/harness/wire';
import { closeWhenQuiet, forward } from '@/lib/hooks/forward';
import { SESSION_VARIABLE } from './session-variable';

interface Session {
  id: string;
  directory: string;
  title?: string;
  parentID?: string;
  forkOf?: string;
}

interface Part {
  id?: string;
  type: string;
  text?: string;
  synthetic?: boolean;
}

interface Message {
  info: { role: string; error?: unknown };
  parts: Part[];
}

interface ToolCall {
  tool: string;
  sessionID: string;
  args?: unknown;
}

type ById = { path: { id: string } };

/** The part of OpenCode's plugin interface that is used here. */
export interface Context {
  directory: string;
  client: {
    session: {
      get(request: ById): Promise<{ data?: Session }>;
      list(): Promise<{ data?: Session[] }>;
      messages(request: ById): Promise<{ data?: Message[] }>;
      update(request: ById & { body: { time: { archived: number } } }): Promise<unknown>;
    };
    tui: { showToast(request: { body: { message: string; variant: 'info' } }): Promise<unknown> };
  };
}

const FORK_TITLE = /^(.*) \(fork #(\d+)\)$/;

/** OpenCode takes a throw in a plugin for a refusal, so a failed request must not become one. */
async function quietly<T>(request: () => Promise<T>): Promise<T | undefined> {
  try {
    return await request();
  } catch {
    return undefined;
  }
}

export async function PantrySignals({ directory, client }: Context) {
  const sessions = new Map<string, Session>();
  const started = new Set<string>();
  /** What the owner typed after a command's name. The prompt itself is the command's template. */
  const commandArguments = new Map<string, string>();

  /** A fork is linked to its source only by its title: "Fix it", "Fix it (fork #1)", "Fix it (fork #2)". */
  async function forkSource({ title = '' }: Session): Promise<string | undefined> {
    const [, base, count] = FORK_TITLE.exec(title) ?? [];
    if (base === undefined) return undefined;
    const wanted = count === '1' ? base : `${base} (fork #${Number(count) - 1})`;
    return (await quietly(() => client.session.list()))?.data?.find((other) => other.title === wanted)?.id;
  }

  async function sessionOf(id: string): Promise<Session> {
    const known = sessions.get(id);
    if (known) return known;
    const found = (await quietly(() => client.session.get({ path: { id } })))?.data;
    const session = { id, directory, ...found, forkOf: found && (await forkSource(found)) };
    if (found) sessions.set(id, session);
    return session;
  }

  const send = async (event: string, id: string, more: object = {}) =>
    forward({ event, session: await sessionOf(id), ...more });

  async function archive({ archive: children = [] }: Reply): Promise<void> {
    for (const id of children)
      await quietly(() => client.session.update({ path: { id }, body: { time: { archived: Date.now() } } }));
  }

  async function reportOf(id: string): Promise<string | undefined> {
    const last = (await quietly(() => client.session.messages({ path: { id } })))?.data?.at(-1);
    if (last?.info.role !== 'assistant' || last.info.error) return undefined;
    return last.parts.flatMap(({ type, text }) => (type === 'text' && text ? [text] : [])).join('\n');
  }

  const closer = closeWhenQuiet((id) => send('close', id).then(archive));

  async function start(id: string): Promise<void> {
    if (!(await sessionOf(id)).parentID) closer.busy(id);
    if (started.has(id)) return;
    started.add(id);
    const { notice: message } = await send('start', id);
    if (message) await quietly(() => client.tui.showToast({ body: { message, variant: 'info' } }));
  }

  return {
    async event({ event }: { event: { type: string; properties: { sessionID: string } } }) {
      if (event.type !== 'session.idle') return;
      const id = event.properties.sessionID;
      if ((await sessionOf(id)).parentID) await archive(await send('child.idle', id, { report: await reportOf(id) }));
      else closer.idle(id);
    },

    async 'command.execute.before'(command: { sessionID: string; command: string; arguments: string }) {
      commandArguments.set(command.sessionID, `/${command.command} ${command.arguments}`);
    },

    async 'chat.message'({ sessionID }: { sessionID: string }, output: { message: { id: string }; parts: Part[] }) {
      await start(sessionID);
      const typed = commandArguments.get(sessionID);
      commandArguments.delete(sessionID);
      const parts =
        typed === undefined ? output.parts.filter(({ type }) => type === 'text') : [{ type: 'text', text: typed }];
      const { context: text } = await send('chat.message', sessionID, { parts });
      // Parts are ordered by id.
      const added = { id: `${output.parts.at(-1)?.id ?? 'prt_'}z`, sessionID, messageID: output.message.id };
      if (text) output.parts.push({ ...added, type: 'text', text, synthetic: true });
    },

    async 'tool.execute.before'({ tool, sessionID }: ToolCall, { args }: { args: unknown }) {
      const { denial } = await send('tool.execute.before', sessionID, { tool, args });
      if (denial) throw new Error(denial);
    },

    async 'tool.execute.after'(
      { tool, sessionID, args }: ToolCall,
      result?: { output?: string; metadata?: { exit?: number } },
    ) {
      if (typeof result?.output !== 'string') return;
      const { context } = await send('tool.execute.after', sessionID, {
        tool,
        args,
        output: result.output,
        exit: result.metadata?.exit,
      });
      if (context) result.output += `\n\n${context}`;
    },

    async 'shell.env'({ sessionID }: { sessionID?: string }, { env }: { env: Record<string, string> }) {
      if (sessionID) env[SESSION_VARIABLE] = sessionID;
    },

    dispose: closer.closeAll,
  };
}
