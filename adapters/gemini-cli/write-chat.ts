import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { hashOf } from './project';

function messageFor(step: Happening, id: string, model: string | undefined): object {
  const call = (name: string, args: object, status: string, response: object, callId = `${name}__${id}`) => {
    const result = [{ functionResponse: { id: callId, name, response } }];
    return { type: 'gemini', content: '', model, toolCalls: [{ id: callId, name, args, status, result }] };
  };

  switch (step.type) {
    case 'prompt': {
      const isShellLine = step.form === 'command' && step.text.startsWith('!');
      const shellText = `I ran the following shell command:\n\`\`\`sh\n${step.text.slice(1)}\n\`\`\``;
      return { type: 'user', content: [{ text: isShellLine ? shellText : step.text }] };
    }
    case 'command': {
      const output = `Output: ${step.output ?? ''}${step.failed ? '\nExit Code: 1' : ''}`;
      return call('run_shell_command', { command: step.command }, 'success', { output });
    }
    case 'edit':
      return call('replace', { file_path: step.path }, 'success', {
        output: `Successfully modified file: ${step.path}`,
      });
    case 'denial':
      return step.by === 'hook'
        ? call(step.tool, {}, 'error', { error: `Tool execution blocked: ${step.reason}` })
        : call(step.tool, {}, 'cancelled', { error: '[Operation Cancelled] Reason: User denied execution.' });
    case 'interrupt':
      return { type: 'info', content: 'Request cancelled.' };
    case 'skill': {
      const callId = step.by === 'owner' ? `activate_skill-0-${id}` : undefined;
      return call('activate_skill', { name: step.name }, 'success', { output: '' }, callId);
    }
  }
}

export function writeChat(root: string, { id, cwd, model, steps }: ScriptedSession): string {
  const startTime = iso(steps[0]?.at ?? 0);
  const projectHash = hashOf(cwd);
  const rows = [
    { sessionId: id, projectHash, startTime, lastUpdated: startTime, kind: 'main' },
    { id: stableId(id), timestamp: startTime, type: 'gemini', content: 'Ready.', model },
    ...steps.map((step, index) => {
      const messageId = stableId(id, index);
      return { id: messageId, timestamp: iso(step.at), ...messageFor(step, messageId, model) };
    }),
  ];

  const projectFolder = path.join(root, 'tmp', projectHash);
  const name = `session-${startTime.slice(0, 16).replace(':', '-')}-${safeName(id)}.jsonl`;
  const file = path.join(projectFolder, 'chats', name);
  writeFile(path.join(projectFolder, '.project_root'), cwd, { fsync: false });
  writeFile(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''), { fsync: false });
  return file;
}
