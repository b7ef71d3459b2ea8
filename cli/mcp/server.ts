// No tool here gives a verdict, confirms a lesson or runs a command: those are the owner's.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { kinds } from '@/harvest/kinds';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf, PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { SERVER_NAME, TOOLS } from '@/lib/core/pantry/registered-names';
import { RELEASE } from '@/lib/core/pantry/release';
import { sessionStart } from '@/lib/hooks/caller';
import { UNKNOWN } from '@/lib/signals/ledger/log-signal';
import { reportSignal } from '@/lib/signals/ledger/report-signal';
import { type Call, type Caller, callerOf } from './caller';

const where = {
  session: z.string().optional().describe('The session id, if you were given one. Otherwise leave it out.'),
  project: z.string().optional().describe("The project's absolute path, if you were given one."),
};
const lines = (description: string) => z.array(z.string()).optional().describe(description);
const APPENDS = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

export function createServer(harness: string | undefined): McpServer {
  const server = new McpServer({ name: SERVER_NAME, version: RELEASE });

  /** The config is read for each call, since the server lives as long as the harness. */
  function handler<Input extends Call['input']>(
    tool: string,
    work: (input: Input, caller: Caller, pantry: Pantry) => string | Promise<string>,
  ) {
    return async (input: Input, { _meta: meta = {} }: { _meta?: Call['meta'] }): Promise<CallToolResult> => {
      try {
        const pantry = openPantry();
        const client = server.server.getClientVersion()?.name;
        const text = await work(input, callerOf(pantry, { tool, input, meta, harness, client }), pantry);
        return { content: [{ type: 'text', text }] };
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
      }
    };
  }

  server.registerTool(
    TOOLS.signal,
    {
      description:
        'Logs one signal: a request or a friction that looks likely to come up again. Only log it. Do not act on it, ' +
        'do not build the skill or rule, and do not mention it; go on with the task. The owner reviews signals later.',
      inputSchema: {
        kind: z
          .enum(kinds.map(({ id }) => id))
          .describe(kinds.map(({ id, notices }) => `${id}: ${notices}`).join(' | ')),
        pattern: z.string().describe("What keeps coming up, in one sentence, in the owner's words where you can."),
        harness: z.string().optional().describe("The harness's id. Needed only from a script."),
        ...where,
      },
      annotations: APPENDS,
    },
    handler(TOOLS.signal, async ({ kind, pattern }, { location, ...caller }, pantry) => {
      const startedAt = sessionStart(pantry, location, caller.session);
      await reportSignal(pantry, location, { ...caller, startedAt, kind, pattern, source: 'mcp' });
      return 'Logged. Go on with the task.';
    }),
  );

  server.registerTool(
    TOOLS.proposals,
    {
      description:
        "Lists the open and queued proposals for this project and for the user. Verdicts are the owner's alone.",
      inputSchema: { all: z.boolean().optional().describe('Include decided proposals.'), ...where },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    handler(TOOLS.proposals, async ({ all }, { location }, pantry) => {
      const { proposalsFor } = await import('./proposals');
      return JSON.stringify(proposalsFor(pantry, location, all));
    }),
  );

  server.registerTool(
    TOOLS.taskStart,
    {
      description:
        "Writes the session's definition of done into its plan, which lets edits through. It runs none of the checks.",
      inputSchema: {
        goal: z.string().describe('What will be true when the work is done.'),
        checks: lines('Shell commands that succeed once it is done.'),
        constraints: lines('What the work must respect.'),
        scope: lines('The paths that the work may touch.'),
        outOfScope: lines('What to leave alone.'),
        type: z.string().optional().describe('Such as fix, feature or docs.'),
        ...where,
      },
      annotations: APPENDS,
    },
    handler(TOOLS.taskStart, async (input, { location, session }, pantry) => {
      if (session === UNKNOWN)
        throw new PantryError('usage', 'Give "session": the id in the text that asked for this.');
      const { startBriefedTask } = await import('@/lib/profile/start');
      const { plan, warnings, advice } = await startBriefedTask(pantry, location, { ...input, session });
      return [`The definition of done is in ${plan}. Edits are allowed.`, ...warnings, ...advice].join('\n');
    }),
  );

  server.registerTool(
    TOOLS.lessonAdd,
    {
      description:
        'Saves something learned as a guess, which later sessions are told when one of its triggers matches. ' +
        'Triggers are plain text or globs. Only the owner or a passing check confirms a guess.',
      inputSchema: {
        text: z.string().describe('The lesson: what goes wrong, and what to do.'),
        errors: lines("Text in a command's output."),
        files: lines('Paths or globs, relative to the project.'),
        commands: lines('Text in a command.'),
        topics: lines('Words in a prompt.'),
        evidence: lines('What shows it, such as path:line.'),
        type: z.string().optional().describe('fact, gotcha, decision, lesson (the default) or question.'),
        scope: z.string().optional().describe('project (the default) or lib:<name>@<major>.'),
        ...where,
      },
      annotations: APPENDS,
    },
    handler(TOOLS.lessonAdd, async ({ errors, files, commands, topics, ...input }, { location, session }, pantry) => {
      const { addLesson } = await import('@/lib/lessons/add/add');
      const triggers = { errors: errors ?? [], files: files ?? [], commands: commands ?? [], topics: topics ?? [] };
      const added = addLesson(pantry, location, {
        ...input,
        triggers,
        session: session === UNKNOWN ? undefined : session,
      });
      return added.existed ? `${added.id} says this already.` : `Saved ${added.id} as a guess, in ${added.file}.`;
    }),
  );
  return server;
}
