// What the hooks would have been sent during a recorded Claude Code or Codex session.
import fs from 'node:fs';
import path from 'node:path';
import { fieldsOf, textOf } from '@/lib/harness/payload';

type Row = Record<string, unknown>;

export interface Transcript {
  harness: 'claude-code' | 'codex';
  file: string;
}

const STORES = { 'claude-code': '.claude/projects', codex: '.codex/sessions' } as const;
/** Rows in the owner's name for which no prompt hook runs. */
const NOT_SUBMITTED = /^\s*(?:<(?:local-command|bash-|system-reminder|command-name)|\[Request interrupted)/;
const SLASH_COMMAND = /^<command-message>[\s\S]*<command-name>(.*)<\/command-name>\s*(?:<command-args>([^<]*))?[\s\S]*/;

export function transcriptsIn(home: string): Transcript[] {
  return (['claude-code', 'codex'] as const).flatMap((harness) => {
    const store = path.join(home, STORES[harness]);
    const names = fs.existsSync(store) ? fs.readdirSync(store, { recursive: true, encoding: 'utf8' }) : [];
    return names
      .filter((name) => name.endsWith('.jsonl') && !name.includes('subagents'))
      .sort()
      .map((name) => ({ harness, file: path.join(store, name) }));
  });
}

function parsed(json: unknown): Row {
  try {
    return fieldsOf(JSON.parse(String(json)));
  } catch {
    return {}; // A damaged line sent no hook that can be known.
  }
}

const prompt = (text: unknown, mode?: unknown) => ({
  hook_event_name: 'UserPromptSubmit',
  prompt: text,
  permission_mode: mode,
});

/** After a tool, only a commit matters to the gate. It is taken to have passed. */
function tool(tool_name: unknown, tool_input: Row): Row[] {
  const events = /\bcommit\b/.test(textOf(tool_input.command) ?? '') ? ['PreToolUse', 'PostToolUse'] : ['PreToolUse'];
  return events.map((hook_event_name) => ({ hook_event_name, tool_name, tool_input, tool_response: '' }));
}

function fromCodex(row: Row): Row[] {
  const { type, name, message, input, arguments: json } = fieldsOf(row.payload);
  if (type === 'user_message') return [prompt(message)];
  if (name === 'apply_patch') return tool(name, { command: input });
  if (name !== 'exec_command') return [];
  const { cmd, workdir } = parsed(json);
  return tool('Bash', { command: cmd, workdir });
}

function fromClaudeCode(row: Row): Row[] {
  if (row.isSidechain || row.isMeta || row.isCompactSummary) return [];
  const result = fieldsOf(row.toolUseResult);
  if ('plan' in result && 'isAgent' in result) {
    return [{ hook_event_name: 'PostToolUse', tool_name: 'ExitPlanMode', tool_response: result }];
  }
  const { content } = fieldsOf(row.message);
  const blocks = Array.isArray(content) ? content.map(fieldsOf) : [{ text: content }];
  if (row.type !== 'user') {
    return blocks.flatMap(({ type, name, input }) => (type === 'tool_use' ? tool(name, fieldsOf(input)) : []));
  }
  const text = blocks.flatMap((block) => textOf(block.text) ?? []).join('\n');
  return text && !NOT_SUBMITTED.test(text) ? [prompt(text.replace(SLASH_COMMAND, '$1 $2'), row.permissionMode)] : [];
}

/** The folder that the session began in becomes `project`, wherever it is named. */
export function* hookPayloads({ harness, file }: Transcript, project: string): Generator<Row & { at: string }> {
  const text = fs.readFileSync(file, 'utf8');
  const folder = /"cwd":\s*"([^"]+)"/.exec(text)?.[1];
  if (!folder) return;
  for (const row of text.replaceAll(folder, project).split('\n').map(parsed)) {
    const at = textOf(row.timestamp);
    if (!at) continue;
    const cwd = textOf(row.cwd) ?? project;
    for (const payload of harness === 'codex' ? fromCodex(row) : fromClaudeCode(row)) yield { at, cwd, ...payload };
  }
}
