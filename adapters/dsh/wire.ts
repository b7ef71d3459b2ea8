// Reads what `plugin.ts` forwards: the event's name, the session's header, and DSH's own values.

import { fieldsOf, requiredText, textOf, textOfBlocks, textsOf } from '@/lib/harness/payload';
import type { Action, Moment, Wire } from '@/lib/harness/wire';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { pluginOutput } from '@/lib/hooks/hook-output';

type Payload = Record<string, unknown>;

function actionOf(payload: Payload): Action {
  const tool = requiredText(payload, 'name');
  const input = fieldsOf(payload.arguments);
  switch (tool) {
    case 'write':
    case 'edit':
      return { type: 'edit', paths: textsOf(input.file_path) };
    case 'str_replace_editor':
      return { type: input.command === 'view' ? 'read' : 'edit', paths: textsOf(input.path) };
    case 'read':
      return { type: 'read', paths: textsOf(input.file_path) };
    case 'bash':
    case 'pwsh':
      return { type: 'shell', command: textOf(input.command) ?? '', cwd: textOf(input.workdir) };
    case 'ask_user_question':
      return { type: 'question' };
    default:
      return { type: 'other', tool, input };
  }
}

/** To keep planning is an error of the tool. */
function approvedPlan({ event, name, isError, arguments: input }: Payload): string | undefined {
  const isApproval = event === 'tools/post-execute' && name === 'exit_plan_mode' && isError !== true;
  return isApproval ? (textOf(fieldsOf(input).plan) ?? '') : undefined;
}

function momentOf(payload: Payload): Moment | null {
  switch (payload.event) {
    case 'agent/session-start': {
      const { source } = payload;
      return { type: 'start', source: source === 'resume' || source === 'compact' ? source : 'new' };
    }
    case 'agent/pre-step':
      return { type: 'prompt', text: withoutWrappers(textOfBlocks(payload.content)) };
    case 'tools/pre-execute':
      return { type: 'before-tool', action: actionOf(payload) };
    case 'tools/post-execute': {
      const output = textOfBlocks(payload.content);
      const failed = payload.isError === true || /\[exit code: -?[1-9]\d*\]/.test(output);
      return { type: 'after-tool', action: actionOf(payload), output, failed };
    }
    case 'subagent/end': {
      const report = payload.stopReason === 'completed' ? textOf(textOfBlocks(payload.content)) : undefined;
      return { type: 'child-stop', report: report ?? null };
    }
    case 'close':
      return { type: 'close' };
    default:
      return null;
  }
}

export const wire: Wire = {
  decode(payload) {
    const moment = momentOf(payload);
    if (!moment) return null;
    const header = fieldsOf(payload.header);
    const source = textOf(header.parentSession);
    const isChild = header.origin === 'subagent';
    return {
      ...moment,
      name: requiredText(payload, 'event'),
      session: requiredText(header, 'id'),
      parent: isChild ? source : undefined,
      cwd: requiredText(header, 'cwd'),
      approvedPlan: approvedPlan(payload),
      origin: () => ({ forkOf: isChild ? undefined : source, scripted: payload.scripted === true }),
    };
  },
  encode: pluginOutput,
  speaksBeforeTool: false,
  archives: 'in-session',
  shell: { marker: 'DSH_SHELL', session: ['DSH_SESSION_ID'] },
  mcpClient: 'dsh-mcp-client',
};
