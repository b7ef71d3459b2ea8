import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';

const TYPING_MS = 10_000;

function messagesFor(step: Happening, id: string, model: string | undefined): object[] {
  const content = (text: string) => [{ type: 'text', text }];
  const call = (name: string, input: object, result: string, isError = false) => [
    { role: 'assistant', model, content: [{ type: 'toolCall', id, name, arguments: input }], stopReason: 'toolUse' },
    { role: 'toolResult', toolCallId: id, toolName: name, content: content(result), isError },
  ];

  switch (step.type) {
    case 'prompt':
      if (step.form === 'command' && step.text.startsWith('!'))
        return [{ role: 'bashExecution', command: step.text.slice(1) }];
      return [{ role: 'user', content: content(step.text) }];
    case 'command': {
      if (step.failed === false) return call('bash', { command: step.command }, '(no output)');
      const status = step.failed ? 'Command exited with code 1' : 'Command aborted';
      return call('bash', { command: step.command }, `${step.output ?? ''}\n\n${status}`, true);
    }
    case 'edit':
      return call('edit', { path: step.path }, `Successfully replaced 1 block(s) in ${step.path}.`);
    case 'denial':
      return step.by === 'hook' ? call('write', {}, step.reason, true) : [];
    case 'interrupt':
      return [{ role: 'assistant', model, content: [], stopReason: 'aborted' }];
    case 'skill': {
      const file = `.agents/skills/${step.name}/SKILL.md`;
      if (step.by === 'agent') return call('read', { path: file }, '');
      return [{ role: 'user', content: content(`<skill name="${step.name}" location="${file}">\n\n</skill>`) }];
    }
  }
}

/** Writes format 3, with no branches. */
export function writeSession(root: string, { id, cwd, model, steps }: ScriptedSession): string {
  const started = iso((steps[0]?.at ?? TYPING_MS) - TYPING_MS);
  const rowId = (place: number) => (place < 0 ? null : stableId(id, place).slice(0, 8));
  const rows = steps
    .flatMap((step, place) =>
      messagesFor(step, `call_${place}`, model).map((sent) => ({ ...sent, timestamp: step.at })),
    )
    .map((message, place) => {
      const timestamp = iso(message.timestamp);
      return { type: 'message', id: rowId(place), parentId: rowId(place - 1), timestamp, message };
    });
  const lines = [{ type: 'session', version: 3, id, timestamp: started, cwd }, ...rows];
  const folder = `--${cwd.replace(/^[\\/]/, '').replace(/[\\/:]/g, '-')}--`;
  const file = path.join(root, 'sessions', folder, `${started.replace(/[:.]/g, '-')}_${safeName(id)}.jsonl`);
  writeFile(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''), { fsync: false });
  return file;
}
