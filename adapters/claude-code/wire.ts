import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';
import type { Machine } from '@/lib/harness/harness';
import { fieldsOf, requiredText, settingIn, textOf, textsOf, transcriptHead } from '@/lib/harness/payload';
import type { Action, Moment, Origin, Wire } from '@/lib/harness/wire';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { sharedHookOutput } from '@/lib/hooks/hook-output';
import { claudeCodeHome } from './home';

type Payload = Record<string, unknown>;

export const EDIT_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];
export const SHELL_TOOLS = ['Bash', 'PowerShell'];
/** Runs a command in the background, so there is no result to wait for. */
export const MONITOR_TOOL = 'Monitor';

/** A session's first turn alone is about 150 kB of snapshots. */
const FORK_SEARCH_BYTES = 1024 * 1024;
/** The prompt hook also fires for these, with no field to tell them from the owner. */
const NOT_TYPED = /^\s*<(task-notification|teammate-message|cross-session-message|channel)[\s>]/;
const PASTE = /<pasted_content\b[^>]*>[\s\S]*?(?:<\/pasted_content[^>]*>|$)/g;

/** Opens the fresh session of a plan that was approved with "clear context". */
const PLAN_LEAD = 'Implement the following plan:';
const OPENING_PLAN =
  /(?<!\\)"role":\s*"user",\s*"content":\s*(?:\[\{"type":"text","text":)?("Implement the following plan:[^"\\]*(?:\\.[^"\\]*)*")/;

function actionOf(payload: Payload): Action {
  const tool = requiredText(payload, 'tool_name');
  const input = fieldsOf(payload.tool_input);
  if (EDIT_TOOLS.includes(tool)) return { type: 'edit', paths: textsOf(input.file_path, input.notebook_path) };
  if (SHELL_TOOLS.includes(tool) || tool === MONITOR_TOOL)
    return { type: 'shell', command: textOf(input.command) ?? '' };
  if (tool === 'Read') return { type: 'read', paths: textsOf(input.file_path) };
  if (tool === 'AskUserQuestion' || tool === 'ExitPlanMode') return { type: 'question' };
  return { type: 'other', tool, input };
}

/** A paste becomes a line of its own, so that the prompt still reads as a long one. */
function typedText(prompt: string): string {
  return NOT_TYPED.test(prompt) ? '' : withoutWrappers(prompt.replace(PASTE, '\n[pasted text]\n\n'));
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
    case 'UserPromptSubmit':
      return { type: 'prompt', text: typedText(textOf(payload.prompt) ?? '') };
    case 'PreToolUse':
      return { type: 'before-tool', action: actionOf(payload) };
    case 'PostToolUse': {
      const { stdout, stderr } = fieldsOf(payload.tool_response);
      return {
        type: 'after-tool',
        action: actionOf(payload),
        output: textsOf(stdout, stderr).join('\n'),
        failed: false,
      };
    }
    case 'PostToolUseFailure':
      return { type: 'after-tool', action: actionOf(payload), output: textOf(payload.error) ?? '', failed: true };
    case 'SessionEnd':
      return { type: 'close' };
    default:
      return null;
  }
}

/** `/branch` marks the rows that it copies. After `--fork-session` only the copied replies name their session. */
function forkSource(payload: Payload, head: string): string | undefined {
  const named = head.matchAll(/"(?:forkedFrom":\{"sessionId|session_id)":"([\w-]+)"/g);
  return [...named].map(([, id]) => id).findLast((id) => id !== payload.session_id);
}

function planIn(prompt: string): string | undefined {
  return prompt.startsWith(PLAN_LEAD) ? prompt.slice(PLAN_LEAD.length) : undefined;
}

/** A plan that is turned down never gets as far as `PostToolUse`. The response has the owner's edits. */
function approvedPlan(payload: Payload, moment: Moment): string | undefined {
  if (moment.type === 'prompt') return planIn(moment.text);
  if (payload.hook_event_name !== 'PostToolUse' || payload.tool_name !== 'ExitPlanMode') return undefined;
  const { plan, awaitingLeaderApproval } = fieldsOf(payload.tool_response);
  // A teammate's call returns once its plan is sent, before any answer.
  if (awaitingLeaderApproval) return undefined;
  return textOf(plan) ?? textOf(fieldsOf(payload.tool_input).plan) ?? '';
}

function originOf(payload: Payload, env: Machine['env']): Origin {
  const head = transcriptHead(payload.transcript_path, FORK_SEARCH_BYTES);
  const opening = head.includes(PLAN_LEAD) ? OPENING_PLAN.exec(head)?.[1] : undefined;
  return {
    forkOf: forkSource(payload, head),
    scripted: env.CLAUDE_CODE_SESSION_ATTENDED
      ? env.CLAUDE_CODE_SESSION_ATTENDED === '0'
      : env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli',
    openingPlan: opening && planIn(JSON.parse(opening)),
  };
}

function planFolders(folder: string, machine: Machine): string[] {
  const home = claudeCodeHome(machine);
  const files = ['settings.local.json', 'settings.json'].map((name) => path.join(folder, '.claude', name));
  const chosen = [...files, path.join(home, 'settings.json')]
    .map((file) => settingIn(file, 'plansDirectory'))
    .find(Boolean);
  return [chosen ? path.resolve(folder, expandHome(chosen, machine.userHome)) : path.join(home, 'plans')];
}

/**
 * Cursor and VS Code run the hooks in these settings for their own agents, whose tools and sessions are not ours to
 * judge. Only VS Code dates its payloads today; the variable keeps the gate on if Claude Code comes to.
 */
function isFromAnotherAgent(payload: Payload, env: Machine['env']): boolean {
  const isCursor = 'cursor_version' in payload || 'conversation_id' in payload;
  return isCursor || ('timestamp' in payload && !env.CLAUDE_CODE_ENTRYPOINT);
}

export const wire: Wire = {
  decode(payload, { env }) {
    const moment = isFromAnotherAgent(payload, env) ? null : momentOf(payload);
    if (!moment) return null;
    const session = requiredText(payload, 'session_id');
    const child = textOf(payload.agent_id);
    return {
      ...moment,
      name: requiredText(payload, 'hook_event_name'),
      session: child ?? session,
      parent: child && session,
      cwd: requiredText(payload, 'cwd'),
      startFolder: env.CLAUDE_PROJECT_DIR,
      isPlanning: payload.permission_mode === 'plan',
      approvedPlan: approvedPlan(payload, moment),
      origin: () => originOf(payload, env),
    };
  },
  encode: sharedHookOutput,
  speaksBeforeTool: true,
  archives: null,
  shell: { marker: 'CLAUDECODE', session: ['CLAUDE_CODE_SESSION_ID'] },
  planFolders,
  mcpClient: 'claude-code',
};
