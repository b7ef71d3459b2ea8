// Reads what `plugin.ts` forwards: the hook's name, the session's record, and OpenCode's own values.

import path from 'node:path';
import { patchedFiles } from '@/lib/base/files/patch';
import { fieldsOf, requiredText, textOf, textOfBlocks, textsOf } from '@/lib/harness/payload';
import type { Action, Moment, Wire } from '@/lib/harness/wire';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { pluginOutput } from '@/lib/hooks/hook-output';

import { SESSION_VARIABLE } from './session-variable';

type Payload = Record<string, unknown>;

function actionOf(payload: Payload): Action {
  const tool = requiredText(payload, 'tool');
  const input = fieldsOf(payload.args);
  switch (tool) {
    case 'write':
    case 'edit':
    case 'multiedit':
      return { type: 'edit', paths: textsOf(input.filePath) };
    case 'patch':
    case 'apply_patch':
      return { type: 'edit', paths: patchedFiles(textOf(input.patchText) ?? '') };
    case 'read':
      return { type: 'read', paths: textsOf(input.filePath) };
    case 'bash':
      return { type: 'shell', command: textOf(input.command) ?? '', cwd: textOf(input.workdir) };
    case 'question':
      return { type: 'question' };
    default:
      return { type: 'other', tool, input };
  }
}

/** `opencode run` forbids the agent to ask questions. */
function isScripted({ permission }: Payload): boolean {
  const rules = Array.isArray(permission) ? permission.map(fieldsOf) : [];
  return rules.some((rule) => rule.permission === 'question' && rule.action === 'deny');
}

function typedText({ parts, session }: Payload): string {
  const text = textOfBlocks(Array.isArray(parts) ? parts.filter((part) => !fieldsOf(part).synthetic) : []);
  // `opencode run` wraps an argument that has a space in quotes.
  const quoted = isScripted(fieldsOf(session)) ? /^"([\s\S]*)"$/.exec(text)?.[1] : undefined;
  return withoutWrappers(quoted?.replaceAll('\\"', '"') ?? text);
}

function momentOf(payload: Payload): Moment | null {
  switch (payload.event) {
    case 'start':
      return { type: 'start', source: 'new' };
    case 'chat.message':
      return { type: 'prompt', text: typedText(payload) };
    case 'tool.execute.before':
      return { type: 'before-tool', action: actionOf(payload) };
    case 'tool.execute.after': {
      const failed = typeof payload.exit === 'number' ? payload.exit !== 0 : null;
      return { type: 'after-tool', action: actionOf(payload), output: textOf(payload.output) ?? '', failed };
    }
    case 'child.idle':
      return { type: 'child-stop', report: textOf(payload.report) ?? null };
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
    const session = fieldsOf(payload.session);
    return {
      ...moment,
      name: requiredText(payload, 'event'),
      session: requiredText(session, 'id'),
      parent: textOf(session.parentID),
      cwd: requiredText(session, 'directory'),
      // A refusal throws, and never gets this far.
      approvedPlan:
        moment.type === 'after-tool' && payload.tool === 'plan_exit' ? (textOf(session.title) ?? '') : undefined,
      origin: () => ({ forkOf: textOf(session.forkOf), scripted: isScripted(session) }),
    };
  },
  encode: pluginOutput,
  speaksBeforeTool: false,
  archives: 'in-session',
  shell: { marker: 'OPENCODE', session: [SESSION_VARIABLE] },
  planFolders: (folder) => [path.join(folder, '.opencode', 'plans')],
  mcpClient: 'opencode',
};
