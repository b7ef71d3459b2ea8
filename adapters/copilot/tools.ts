// The CLI's tools.

import * as z from 'zod/mini';
import { edited, embeddedJson, ifValid, patchedFiles, ran } from '@/lib/harness/happenings';
import { replacementFields, smallPatch, smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';

export const REJECTION = 'The user rejected this tool call.';
export const HOOK_DENIAL = 'Denied by preToolUse hook: ';
const FEEDBACK = `${REJECTION} User feedback: `;
const SHELL_TOOLS = ['bash', 'powershell', 'shell', 'local_shell'];
const EDIT_TOOLS = ['create', 'edit', 'str_replace_editor'];
const EXIT_LINE = /\n?<[^<>\n]*with exit code (-?\d+)>\s*$/;

const text = ifValid(z.string());
const flag = ifValid(z.boolean());
const inputSchema = z.catch(z.object({ command: text, path: text, input: text, ...replacementFields }), {});

export const callSchema = z.object({
  toolCallId: z.string(),
  toolName: z.string(),
  arguments: z.optional(z.unknown()),
});
export const resultSchema = z.object({
  toolCallId: z.string(),
  success: flag,
  isUserRequested: flag,
  result: ifValid(z.object({ content: text })),
  shellExecution: ifValid(z.object({ exitCode: z.number() })),
  error: ifValid(z.object({ message: text })),
});

export type Call = z.infer<typeof callSchema>;
type Result = z.infer<typeof resultSchema>;

const inputOf = (call: Call) => inputSchema.parse(embeddedJson(call.arguments));

export function commandOf(call: Call): string | undefined {
  return SHELL_TOOLS.includes(call.toolName) ? inputOf(call).command : undefined;
}

/** A command that fails is no failure of the tool: only its exit code tells. */
function fromShell(command: string, { success, result, error, shellExecution }: Result): Happening {
  const output = result?.content ?? error?.message ?? '';
  const code = shellExecution?.exitCode ?? EXIT_LINE.exec(output)?.[1];
  if (code === undefined) return ran(command, success === false ? true : null, output);
  return ran(command, Number(code) !== 0, output.replace(EXIT_LINE, ''));
}

export function fromCall(call: Call, result: Result, cwd: string | undefined): Happening[] {
  const { toolName: tool } = call;
  const error = result.error?.message ?? '';
  if (error.startsWith(FEEDBACK)) {
    const reason = error.slice(FEEDBACK.length);
    return [
      { type: 'denial', by: 'owner', tool, reason },
      { type: 'prompt', form: 'feedback', text: reason },
    ];
  }
  if (error.startsWith(REJECTION)) return [{ type: 'denial', by: 'owner', tool, reason: '' }];
  if (error.startsWith(HOOK_DENIAL))
    return [{ type: 'denial', by: 'hook', tool, reason: error.slice(HOOK_DENIAL.length) }];

  const command = commandOf(call);
  if (command) return [fromShell(command, result)];
  if (result.success === false) return [];
  const input = inputOf(call);
  if (tool === 'apply_patch')
    return patchedFiles(input.input ?? String(call.arguments)).map((file) => ({
      ...edited(file, cwd),
      ...smallPatch(input.input ?? call.arguments),
    }));
  return EDIT_TOOLS.includes(tool) && input.path && input.command !== 'view'
    ? [{ ...edited(input.path, cwd), ...smallReplacement(input) }]
    : [];
}
