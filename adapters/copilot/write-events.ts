import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { HOOK_DENIAL, REJECTION } from './tools';

type Event = [type: string, data: object];

function eventsFor(step: Happening, toolCallId: string): Event[] {
  const call = (toolName: string, input: object, outcome: object): Event[] => [
    ['tool.execution_start', { toolCallId, toolName, arguments: input }],
    ['tool.execution_complete', { toolCallId, success: true, ...outcome }],
  ];

  switch (step.type) {
    case 'prompt':
      return [['user.message', { content: step.text }]];
    case 'command': {
      const exit = step.failed === null ? '' : `\n<exited with exit code ${Number(step.failed)}>`;
      return call('bash', { command: step.command }, { result: { content: `${step.output ?? ''}${exit}` } });
    }
    case 'edit':
      return call('edit', { path: step.path }, { result: { content: `File ${step.path} updated with changes.` } });
    case 'denial': {
      const message = step.by === 'owner' ? REJECTION : HOOK_DENIAL + step.reason;
      return call(step.tool, {}, { success: false, error: { message } });
    }
    case 'interrupt':
      return [['abort', { reason: 'user_initiated' }]];
    case 'skill':
      return [['skill.invoked', { name: step.name, trigger: step.by === 'owner' ? 'user-invoked' : 'agent-invoked' }]];
  }
}

export function writeEvents(folder: string, { id, cwd, model, steps }: ScriptedSession): string {
  const start: Event = ['session.start', { sessionId: id, version: 1, selectedModel: model, context: { cwd } }];
  const events = [
    { event: start, at: steps[0]?.at ?? 0 },
    ...steps.flatMap((step, place) => eventsFor(step, `call_${place}`).map((event) => ({ event, at: step.at }))),
  ];
  const lines = events.map(({ event: [type, data], at }, place) => {
    const parentId = place === 0 ? null : stableId(id, place - 1);
    return `${JSON.stringify({ type, data, id: stableId(id, place), timestamp: iso(at), parentId })}\n`;
  });
  const file = path.join(folder, safeName(id), 'events.jsonl');
  writeFile(file, lines.join(''), { fsync: false });
  return file;
}
