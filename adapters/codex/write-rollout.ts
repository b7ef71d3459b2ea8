import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { writeFile } from '@/lib/base/files/write';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';

type Row = [type: string, payload: object];

function rowsFor(step: Happening, id: string, turn: string): Row[] {
  const item = (fields: object): Row[] => [
    ['event_msg', { type: 'item_completed', turn_id: turn, item: { ...fields, id } }],
  ];
  const execution = (command: string, fields: object) =>
    item({ type: 'CommandExecution', command: ['/bin/bash', '-lc', command], source: 'agent', ...fields });

  switch (step.type) {
    case 'prompt':
      if (step.form === 'command' && step.text.startsWith('!'))
        return execution(step.text.slice(1), { source: 'user_shell', status: 'completed', exit_code: 0 });
      return item({ type: 'UserMessage', content: [{ type: 'text', text: step.text }] });
    case 'command':
      return execution(step.command, {
        status: step.failed ? 'failed' : 'completed',
        exit_code: step.failed === null ? undefined : Number(step.failed),
        aggregated_output: step.output ?? '',
      });
    case 'edit':
      return item({ type: 'FileChange', changes: { [step.path]: { type: 'update' } }, status: 'completed' });
    case 'denial': {
      if (step.by === 'owner') return execution(step.tool, { status: 'declined' });
      const output = `Command blocked by PreToolUse hook: ${step.reason}`;
      return [
        ['response_item', { type: 'function_call', name: step.tool, arguments: '{}', call_id: id }],
        ['response_item', { type: 'function_call_output', call_id: id, output }],
      ];
    }
    case 'interrupt':
      return [['event_msg', { type: 'turn_aborted', turn_id: id, reason: 'interrupted' }]];
    case 'skill': {
      const file = `.agents/skills/${step.name}/SKILL.md`;
      if (step.by === 'agent') return execution(`cat ${file}`, { status: 'completed', exit_code: 0 });
      return item({ type: 'UserMessage', content: [{ type: 'skill', name: step.name, path: file }] });
    }
  }
}

export function writeRollout(root: string, { id, cwd, model, steps }: ScriptedSession): string {
  const startedAt = steps[0]?.at ?? 0;
  const start = iso(startedAt);
  const lines: string[] = [];
  const add = (at: number, [type, payload]: Row) =>
    lines.push(`${JSON.stringify({ timestamp: iso(at), ordinal: lines.length, type, payload })}\n`);

  const client = { originator: 'codex-tui', source: 'cli', thread_source: 'user', history_mode: 'paginated' };
  add(startedAt, ['session_meta', { session_id: id, id, timestamp: start, cwd, ...client }]);
  let turn = '';
  for (const [index, step] of steps.entries()) {
    const record = stableId(id, index);
    if (step.type === 'prompt' || index === 0) {
      turn = record;
      add(step.at, ['event_msg', { type: 'task_started', turn_id: turn }]);
      add(step.at, ['turn_context', { turn_id: turn, cwd, model }]);
    }
    for (const row of rowsFor(step, record, turn)) add(step.at, row);
  }

  const name = `rollout-${start.slice(0, 19).replaceAll(':', '-')}-${safeName(id)}.jsonl`;
  const file = path.join(root, 'sessions', ...start.slice(0, 10).split('-'), name);
  writeFile(file, lines.join(''), { fsync: false });
  return file;
}
