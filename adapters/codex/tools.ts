// What the agent did: from completed items, or from calls and their outputs in rollouts that have no such items.

import * as z from 'zod/mini';
import { edited, embeddedJson, ifValid, patchedFiles, shellLine } from '@/lib/harness/happenings';
import { smallPatch } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';
import { skillsAndCommand } from './skill-reads';

const SHELL_TOOLS = new Set(['shell', 'shell_command', 'exec_command', 'container.exec', 'local_shell']);
const HOOK_DENIAL = /^(?:Script error:\s+)?(?:Command|Tool call) blocked by PreToolUse hook: ([\s\S]*)/;
const OWNER_DENIAL = /^(?:exec command|patch) rejected by user/;
const EXIT_CODE = /(?:^Process exited with code|^Exit code:|exec error, exit code:) (-?\d+)/m;

const commandSchema = z.union([z.string(), z.array(z.string())]);

/** The script given to `bash -lc`, or else the words as they are. */
function commandLine(command: z.infer<typeof commandSchema>): string {
  if (typeof command === 'string') return command;
  const [flag = '', script = ''] = command.slice(-2);
  return command.length >= 3 && /^(-l?c|-Command)$/.test(flag) ? script : command.join(' ');
}

function declined(tool: string): Happening {
  return { type: 'denial', by: 'owner', tool, reason: '' };
}

const executionSchema = z.object({
  command: commandSchema,
  source: ifValid(z.string()),
  status: ifValid(z.string()),
  exit_code: ifValid(z.number()),
  aggregated_output: ifValid(z.string()),
  parsed_cmd: ifValid(z.array(z.object({ type: z.string(), path: ifValid(z.string()) }))),
});

export function fromExecution(item: unknown): Happening[] {
  const {
    command,
    source,
    status,
    exit_code,
    aggregated_output: output = '',
    parsed_cmd = [],
  } = executionSchema.parse(item);
  const line = commandLine(command);
  if (source === 'user_shell') return [shellLine(line)];
  if (status === 'declined') return [declined('exec_command')];
  const failed = exit_code === undefined ? status === 'failed' || null : exit_code !== 0;
  const reads = parsed_cmd.flatMap(({ type, path }) => (type === 'read' && path) || []);
  return skillsAndCommand(line, { failed, output }, reads);
}

const changeSchema = z.object({
  changes: ifValid(z.record(z.string(), ifValid(z.object({ unified_diff: ifValid(z.string()) })))),
  status: ifValid(z.string()),
  success: ifValid(z.boolean()),
});

export function fromFileChange(item: unknown, cwd: string | undefined): Happening[] {
  const { changes = {}, status, success } = changeSchema.parse(item);
  if (status === 'declined') return [declined('apply_patch')];
  if (status === 'failed' || success === false) return [];
  return Object.entries(changes).map(([file, change]) => ({
    ...edited(file, cwd),
    ...smallPatch(change?.unified_diff),
  }));
}

export interface Call {
  tool: string;
  /** The command line, patch or script. */
  input: string;
}

const argumentsSchema = z.catch(
  z.object({ command: ifValid(commandSchema), cmd: ifValid(commandSchema), input: ifValid(z.string()) }),
  {},
);
const callSchema = z.object({
  name: z._default(z.string(), 'local_shell'),
  input: ifValid(z.string()),
  arguments: z.optional(z.unknown()),
  action: z.optional(z.unknown()),
});

export function parseCall(payload: unknown): Call {
  const call = callSchema.parse(payload);
  const { command, cmd, input } = argumentsSchema.parse(embeddedJson(call.arguments ?? call.action));
  return { tool: call.name, input: call.input ?? input ?? commandLine(command ?? cmd ?? '') };
}

/** In code mode every call is `exec`, and the real tool is named in its script. */
export function toolName({ tool, input }: Call): string {
  return (tool === 'exec' && /\btools\.(\w+)\(/.exec(input)?.[1]) || tool;
}

const outputSchema = z.catch(z.union([z.string(), z.array(z.object({ text: ifValid(z.string()) }))]), '');

export function outputTexts(output: unknown): string[] {
  const parsed = outputSchema.parse(output);
  return typeof parsed === 'string' ? [parsed] : parsed.map(({ text = '' }) => text);
}

/** A hook's denial leaves no event, only this text. A command that merely prints it does not begin with it. */
export function hookDenial(texts: string[], tool: string): Happening[] {
  return texts.flatMap((text) => {
    const reason = HOOK_DENIAL.exec(text)?.[1]?.split(/\. (?:Command|Tool): /)[0];
    return reason === undefined ? [] : [{ type: 'denial', by: 'hook', tool, reason: reason.trim() }];
  });
}

const jsonResultSchema = z.object({ output: z.string(), metadata: z.object({ exit_code: z.number() }) });

function parseResult(text: string): { failed: boolean | null; output: string } {
  const json = text.startsWith('{') ? jsonResultSchema.safeParse(embeddedJson(text)).data : undefined;
  if (json) return { failed: json.metadata.exit_code !== 0, output: json.output };
  const marker = /^Output:\n/m.exec(text);
  const code = EXIT_CODE.exec(text.slice(0, marker?.index))?.[1];
  const output = marker ? text.slice(marker.index + marker[0].length) : text;
  return { failed: code === undefined ? null : code !== '0', output };
}

export function fromCall({ tool, input }: Call, text: string, cwd: string | undefined): Happening[] {
  if (OWNER_DENIAL.test(text)) return [declined(tool)];
  if (tool !== 'apply_patch' && !SHELL_TOOLS.has(tool)) return [];
  const { failed, output } = parseResult(text);
  if (tool !== 'apply_patch' && !input.startsWith('apply_patch')) return skillsAndCommand(input, { failed, output });
  const isApplied = failed === false || output.startsWith('Success');
  return isApplied ? patchedFiles(input).map((file) => ({ ...edited(file, cwd), ...smallPatch(input) })) : [];
}
