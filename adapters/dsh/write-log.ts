import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName, slugify } from '@/lib/base/files/names';
import { writeFile } from '@/lib/base/files/write';
import type { Happening, ScriptedSession } from '@/lib/harness/store';

type Event = [type: string, data: object];

function eventsFor(step: Happening, id: string): Event[] {
  const content = (text: string) => [{ type: 'text', text }];
  const message = (text: string, source: object): Event[] => [
    ['user/message', { id, role: 'user', content: content(text), source }],
  ];
  const call = (name: string, input: object): Event => [
    'tool/call',
    { callId: id, name, arguments: JSON.stringify(input) },
  ];
  const result = (text: string, isError = false): Event => [
    'tool/result',
    { message: { id, role: 'tool', toolCallId: id, content: content(text), isError } },
  ];

  switch (step.type) {
    case 'prompt':
      return message(step.text, { kind: 'user', rpcId: id });
    case 'command':
      return [
        call('bash', { command: step.command, run_in_background: step.failed === null }),
        result(`${step.output ?? ''}${step.failed ? '\n[exit code: 1]' : ''}`),
      ];
    case 'edit':
      return [call('edit', { file_path: step.path }), result(`The file ${step.path} has been updated successfully.`)];
    case 'denial':
      if (step.by === 'owner')
        return [call(step.tool, {}), result(`Error: the user rejected tool "${step.tool}"`, true)];
      return [
        call(step.tool, {}),
        ['hook/result', { point: 'PreToolUse', decision: 'deny', exitCode: 0 }],
        result(`Error: ${step.reason}`, true),
      ];
    case 'interrupt':
      return [['turn/end', { reason: { kind: 'aborted', reason: { kind: 'user' } } }]];
    case 'skill': {
      const body = `<skill_content name="${step.name}"></skill_content>`;
      if (step.by === 'owner') return message(body, { kind: 'skill-invocation', name: step.name });
      return [call('skill', { name: step.name }), result(body)];
    }
  }
}

/** Writes a V4 log: the header in a frame of its own, then one frame for each step. */
export async function writeLog(root: string, { id, cwd, model, steps }: ScriptedSession): Promise<string> {
  const createdAt = steps[0]?.at ?? 0;
  let seq = 0;
  const batch = (time: number, events: Event[]) => events.map(([type, data]) => ({ type, seq: seq++, time, data }));
  const header = { id, createdAt, cwd, isSeeded: false, delegationDepth: 0, agentPreset: 'standard' };
  const batches: object[][] = [
    [{ type: 'session', version: 4, ...header }],
    batch(createdAt, [['request/context', { provider: 'deepseek-official', model }]]),
    ...steps.map((step, index) => batch(step.at, eventsFor(step, stableId(id, index)))),
  ];

  const codec = await (await import('@/lib/harness/zstd-codec')).loadCodec();
  const frames = batches.map((rows) => codec.compress(rows.map((row) => `${JSON.stringify(row)}\n`).join('')));
  const file = path.join(root, 'sessions', `--${slugify(cwd)}--`, safeName(id), 'session.v4.jsonl.zstd');
  writeFile(file, Buffer.concat(frames), { fsync: false });
  return file;
}
