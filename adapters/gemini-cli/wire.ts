import path from 'node:path';
import { fieldsOf, requiredText, settingIn, textOf, textsOf, transcriptHead } from '@/lib/harness/payload';
import type { Action, Moment, Origin, Wire } from '@/lib/harness/wire';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { sharedHookOutput } from '@/lib/hooks/hook-output';
import { geminiCliHome } from './home';

type Payload = Record<string, unknown>;

const HEADER_BYTES = 16 * 1024;
const PLAN_BYTES = 256 * 1024;
const REFERENCED_FILES = '--- Content from referenced files ---';

function actionOf(payload: Payload): Action {
  const tool = requiredText(payload, 'tool_name');
  const input = fieldsOf(payload.tool_input);
  switch (tool) {
    case 'write_file':
    case 'replace':
      return { type: 'edit', paths: textsOf(input.file_path) };
    case 'read_file':
      return { type: 'read', paths: textsOf(input.file_path, input.absolute_path) };
    case 'run_shell_command':
      return { type: 'shell', command: textOf(input.command) ?? '', cwd: textOf(input.dir_path) };
    case 'ask_user':
      return { type: 'question' };
    default:
      return { type: 'other', tool, input };
  }
}

function momentOf(payload: Payload): Moment | null {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { type: 'start', source: payload.source === 'resume' ? 'resume' : 'new' };
    case 'BeforeAgent': {
      const [typed = ''] = (textOf(payload.prompt) ?? '').split(REFERENCED_FILES, 1);
      return { type: 'prompt', text: withoutWrappers(typed) };
    }
    case 'BeforeTool':
      return { type: 'before-tool', action: actionOf(payload) };
    case 'AfterTool': {
      const response = fieldsOf(payload.tool_response);
      const output = textOf(response.llmContent) ?? '';
      const failed = response.error !== undefined || /^Exit Code: -?[1-9]/m.test(output);
      return { type: 'after-tool', action: actionOf(payload), output, failed };
    }
    case 'SessionEnd':
      return { type: 'close' };
    default:
      return null;
  }
}

/** `--session-file` copies a session. The copy names the file it came from, whose header has the id. */
function originOf(payload: Payload): Origin {
  const head = transcriptHead(payload.transcript_path, HEADER_BYTES);
  const source = /"Imported session from ((?:[^"\\]|\\.)+)"/.exec(head)?.[1]?.replaceAll('\\\\', '\\');
  return { forkOf: /"sessionId":\s*"([\w-]+)"/.exec(transcriptHead(source, HEADER_BYTES))?.[1] };
}

function approvedPlan(payload: Payload, moment: Moment): string | undefined {
  if (moment.type !== 'after-tool' || payload.tool_name !== 'exit_plan_mode') return undefined;
  if (!moment.output.startsWith('Plan approved')) return undefined;
  return transcriptHead(/ is stored at: (.+\.md)$/m.exec(moment.output)?.[1], PLAN_BYTES);
}

const BRACKETS_NOTE = 'Above, ＜ and ＞ stand for the ASCII less-than and greater-than signs. Type those in commands.';

/** Gemini CLI turns `<` and `>` in context into HTML entities, so `2>&1` would arrive as `2&gt;&1`. */
function withWideBrackets(context: string | undefined): string | undefined {
  if (context === undefined || !/[<>]/.test(context)) return context;
  return `${context.replaceAll('<', '＜').replaceAll('>', '＞')}\n\n${BRACKETS_NOTE}`;
}

export const wire: Wire = {
  decode(payload, { env }) {
    const moment = momentOf(payload);
    if (!moment) return null;
    return {
      ...moment,
      name: requiredText(payload, 'hook_event_name'),
      session: requiredText(payload, 'session_id'),
      cwd: requiredText(payload, 'cwd'),
      startFolder: env.GEMINI_PROJECT_DIR,
      approvedPlan: approvedPlan(payload, moment),
      origin: () => originOf(payload),
    };
  },
  encode: (reply, event) =>
    reply.denial === undefined
      ? sharedHookOutput({ ...reply, context: withWideBrackets(reply.context) }, event)
      : { decision: 'deny', reason: reply.denial },
  speaksBeforeTool: false,
  archives: null,
  shell: { marker: 'GEMINI_CLI', session: ['GEMINI_SESSION_ID'] },
  planFolders: (folder, machine) =>
    [path.join(folder, '.gemini'), geminiCliHome(machine)]
      .flatMap((home) => settingIn(path.join(home, 'settings.json'), 'general', 'plan', 'directory') ?? [])
      .map((chosen) => path.resolve(folder, chosen)),
  mcpClient: 'gemini-cli-mcp-client',
};
