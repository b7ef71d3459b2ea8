import * as z from 'zod/mini';
import { systemCode } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { counted } from '@/lib/base/wording/counts';
import { shellLine } from '@/lib/harness/happenings';
import type { Happening, Sink } from '@/lib/harness/store';
import type { Template } from '@/lib/harness/templates';
import type { Message, SessionInfo, StoredMessages } from './records';
import { fromToolUse, isRunning } from './tools';
import { fromUserText } from './typed';

const rulesSchema = z.catch(z.array(z.object({ permission: z.string(), action: z.string() })), []);

/** `opencode run` has nobody to ask, so it turns off the tool that asks. */
function isScripted({ permission, parent }: SessionInfo): boolean {
  const denied = rulesSchema.parse(permission).filter(({ action }) => action === 'deny');
  return parent === undefined && denied.some((rule) => rule.permission === 'question');
}

function parsed(stored: () => Message): Message | null {
  try {
    return stored();
  } catch (error) {
    if (systemCode(error)?.startsWith('SQLITE_')) throw error;
    return null; // Counted by the caller. The error itself could quote the transcript.
  }
}

/** Reports a whole session, and counts what it held. It is settled if no tool is still running and nothing was lost. */
export function reportSession(info: SessionInfo, messages: StoredMessages, templates: Template[], sink: Sink) {
  const counts = { messages: 0, prompts: 0 };
  const { id: session, cwd, project, parent, createdAt } = info;
  const scripted = isScripted(info);
  const worktree = cwd && project && !isInside(project, cwd) ? { checkout: cwd, project } : undefined;
  sink.session({ id: session, cwd, worktree, parent, scripted, startedAt: createdAt });

  function report(id: string, at: number, happenings: Happening[]): void {
    for (const [index, happening] of happenings.entries()) {
      // A child's task reads like a prompt, but the parent's model wrote it. Only a rejection there is the owner's.
      if (parent !== undefined && happening.type === 'prompt' && happening.form !== 'feedback') continue;
      if (happening.type === 'prompt') counts.prompts += 1;
      sink.entry({ ...happening, session, key: `${session}:${id}:${index}`, at });
    }
  }

  let lost = 0;
  let isSettled = true;
  let isOwnersShell = false;
  for (const stored of messages) {
    const message = parsed(stored);
    if (!message) lost += 1;
    // A fork copies messages under new ids, but with their old times.
    if (!message || message.at < createdAt) continue;

    counts.messages += 1;
    const { id, at } = message;
    if (message.type === 'shell') report(id, at, [shellLine(message.command)]);
    if (message.type === 'user') {
      const skills = message.skills.map((name) => ({ type: 'skill', by: 'owner', name }) as const);
      report(id, at, [...fromUserText(message.text, scripted, templates), ...skills]);
    }
    if (message.type === 'assistant') {
      sink.session({ id: session, model: message.model });
      for (const use of message.tools) {
        const command = isOwnersShell ? use.state.input.command : undefined;
        report(`${id}:${use.id}`, use.state.time?.end ?? at, command ? [shellLine(command)] : fromToolUse(use, cwd));
      }
      if (message.isAborted) report(id, at, [{ type: 'interrupt' }]);
      isSettled = !message.tools.some(isRunning);
    }
    isOwnersShell = message.type === 'user' && message.startsShell;
  }
  if (lost > 0) sink.problem(`session ${session}: ${counted(lost, 'message')} could not be read`);
  return { ...counts, isSettled: isSettled && lost === 0 };
}
