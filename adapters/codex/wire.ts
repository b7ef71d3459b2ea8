import { patchedFiles } from '@/lib/base/files/patch';
import { fieldsOf, requiredText, textOf, transcriptHead } from '@/lib/harness/payload';
import type { Action, Moment, Origin, Wire } from '@/lib/harness/wire';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { sharedHookOutput } from '@/lib/hooks/hook-output';

type Payload = Record<string, unknown>;

/** The keys needed come before the long instructions on a rollout's first line. */
const HEADER_BYTES = 64 * 1024;
/** The editor and desktop apps put their context before this heading. */
const EDITOR_CONTEXT = /^[\s\S]*^## My request(?: for Codex)?:/m;

/** What Codex sends when the owner approves a plan: alone in the same thread, or with the plan after it. */
const APPROVES =
  /^(?:Implement the plan\.$|(?:PLEASE IMPLEMENT THIS PLAN|Implement the following plan):|A previous agent produced the plan below.*)/;

function actionOf(payload: Payload): Action {
  const tool = requiredText(payload, 'tool_name');
  const input = fieldsOf(payload.tool_input);
  const command = textOf(input.command) ?? '';
  if (tool === 'apply_patch') return { type: 'edit', paths: patchedFiles(command) };
  if (tool === 'Bash') return { type: 'shell', command, cwd: textOf(input.workdir) };
  if (tool.endsWith('request_user_input')) return { type: 'question' };
  return { type: 'other', tool, input };
}

function momentOf(payload: Payload): Moment | null {
  switch (payload.hook_event_name) {
    case 'SessionStart': {
      const { source } = payload;
      return {
        type: 'start',
        source: source === 'resume' || source === 'fork' || source === 'compact' ? source : 'new',
      };
    }
    case 'UserPromptSubmit': {
      const request = (textOf(payload.prompt) ?? '').replace(EDITOR_CONTEXT, '');
      return { type: 'prompt', text: withoutWrappers(request, ['hook_prompt', 'codex_delegation']) };
    }
    case 'PreToolUse':
      return { type: 'before-tool', action: actionOf(payload) };
    case 'PostToolUse':
      return {
        type: 'after-tool',
        action: actionOf(payload),
        output: textOf(payload.tool_response) ?? '',
        failed: null,
      };
    case 'SubagentStop':
      return textOf(payload.agent_id)
        ? { type: 'child-stop', report: textOf(payload.last_assistant_message) ?? null }
        : null;
    case 'SessionEnd':
      return { type: 'close' };
    default:
      return null;
  }
}

function originOf(payload: Payload): Origin {
  const [header = ''] = transcriptHead(payload.transcript_path, HEADER_BYTES).split('\n', 1);
  return {
    forkOf: /"forked_from_id":\s*"([\w-]+)"/.exec(header)?.[1],
    scripted: /"originator":\s*"codex_exec"|"source":\s*"exec"/.test(header),
  };
}

export const wire: Wire = {
  decode(payload) {
    const moment = momentOf(payload);
    if (!moment) return null;
    const session = requiredText(payload, 'session_id');
    const child = textOf(payload.agent_id);
    return {
      ...moment,
      name: requiredText(payload, 'hook_event_name'),
      session: child ?? session,
      parent: child && session,
      cwd: requiredText(payload, 'cwd'),
      isPlanning: payload.permission_mode === 'plan',
      approvedPlan:
        moment.type === 'prompt' && APPROVES.test(moment.text) ? moment.text.replace(APPROVES, '') : undefined,
      origin: () => originOf(payload),
    };
  },
  encode: sharedHookOutput,
  speaksBeforeTool: true,
  archives: 'at-harvest',
  shell: { marker: 'CODEX_THREAD_ID', session: ['CODEX_SESSION_ID', 'CODEX_THREAD_ID'] },
  mcpClient: 'codex-mcp-client',
  mcpSession: (meta) => textOf(meta.sessionId) ?? textOf(meta.threadId),
};
