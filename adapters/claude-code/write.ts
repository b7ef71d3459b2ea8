import fs from 'node:fs/promises';
import path from 'node:path';
import { stableId } from '@/lib/base/files/ids';
import { safeName } from '@/lib/base/files/names';
import { iso } from '@/lib/base/time';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { PROJECTS_FOLDER } from './layout';
import type { Row } from './rows';
import { FEEDBACK_LEAD, REJECTED } from './tools';
import { INTERRUPTED } from './typed';

type Prompt = Extract<Happening, { type: 'prompt' }>;

const user = (content: unknown, more?: Row): Row => ({ type: 'user', message: { role: 'user', content }, ...more });
const HUMAN = { origin: { kind: 'human' }, promptSource: 'typed' };

function commandRow(line: string, isSkill: boolean): Row {
  if (line.startsWith('!')) return user(`<bash-input>${line.slice(1)}</bash-input>`);
  const [, name = '', args = ''] = /^\/?(\S*)\s*([\s\S]*)$/.exec(line) ?? [];
  const tags = [`<command-name>/${name}</command-name>`, `<command-message>${name}</command-message>`];
  return user([...(isSkill ? tags.reverse() : tags), `<command-args>${args}</command-args>`].join('\n'));
}

/** The rows of one step. `id` is unique to the step. */
function rowsOf(step: Happening, id: string, model: string): Row[] {
  const callId = `toolu_${id}`;
  const reply = (block: Row): Row => ({
    message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [block] },
    type: 'assistant',
  });
  const call = (name: string, input: Row) => reply({ type: 'tool_use', id: callId, name, input });
  const success = (content: string) => user([{ tool_use_id: callId, type: 'tool_result', content }]);
  const error = (content: string, more?: Row) =>
    user([{ type: 'tool_result', content, is_error: true, tool_use_id: callId }], more);
  const rejection = (tool: string, words: string) => [
    call(tool, {}),
    error(words ? `${REJECTED} ${FEEDBACK_LEAD}${words}` : REJECTED, { toolDenialKind: 'user-rejected' }),
  ];
  const typed = ({ form, text }: Prompt) => {
    if (form === 'feedback') return rejection('Edit', text);
    return form === 'command'
      ? [commandRow(text, false)]
      : [user(text, HUMAN), reply({ type: 'text', text: 'On it.' })];
  };

  switch (step.type) {
    case 'prompt':
      return typed(step);
    case 'command': {
      const bash = call('Bash', { command: step.command, ...(step.failed === null && { run_in_background: true }) });
      return [bash, step.failed ? error(`Exit code 1\n${step.output ?? ''}`) : success(step.output ?? '')];
    }
    case 'edit':
      return [
        call('Edit', { file_path: step.path, ...replacementOf(step.change) }),
        success('The file has been updated.'),
      ];
    case 'denial':
      if (step.by === 'owner') return rejection(step.tool, step.reason);
      if (step.by === 'harness')
        return step.call ? [call(step.tool, { skill: step.call }), error(step.reason)] : [user(step.reason)];
      return [call(step.tool, { command: step.call }), error(`PreToolUse:${step.tool} hook error: ${step.reason}`)];
    case 'interrupt':
      return [user([{ type: 'text', text: `${INTERRUPTED}]` }])];
    case 'skill':
      if (step.by === 'owner') return [commandRow(`/${step.name}`, true)];
      return [call('Skill', { skill: step.name }), success(`Launching skill: ${step.name}`)];
  }
}

export async function writeSession(root: string, session: ScriptedSession): Promise<string> {
  const { id: sessionId, cwd, model = 'claude-sonnet-4-5', steps } = session;
  let parentUuid: string | null = null;
  const lines = steps.flatMap((step, place) => {
    const stepId = stableId(sessionId, place);
    return rowsOf(step, stepId, model).map((body, part) => {
      const uuid = `${stepId}-${part}`;
      const row = { parentUuid, isSidechain: false, ...body, uuid, timestamp: iso(step.at) };
      parentUuid = uuid;
      return `${JSON.stringify({ ...row, entrypoint: 'cli', cwd, sessionId, version: '2.1.358' })}\n`;
    });
  });
  const folder = path.join(root, PROJECTS_FOLDER, cwd.replace(/[^A-Za-z0-9]/g, '-').slice(0, 200));
  const file = path.join(folder, `${safeName(sessionId)}.jsonl`);
  await fs.mkdir(folder, { recursive: true });
  await fs.writeFile(file, lines.join(''));
  return file;
}

function replacementOf(change = '') {
  const signed = (sign: string) =>
    change
      .split('\n')
      .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
      .join('\n');
  return change ? { old_string: signed('-'), new_string: signed('+') } : {};
}
