import * as z from 'zod/mini';
import { edited, ifValid, ran } from '@/lib/harness/happenings';
import { skillRead } from '@/lib/harness/skill-file';
import { replacementFields, smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';

const SHELL_TOOLS = ['bash', 'powershell'];
const EDIT_TOOLS = ['edit', 'write'];
const SHELL_STATUS = /(?:^|\n)Command (exited with code -?\d+|timed out.*|terminated.*|aborted)$/;

/** An extension's refusal is stored like any failure. These are the failures that are no refusal. */
const ORDINARY_ERRORS = [
  /^(Could not|Cannot|Found \d+ occurrences|No changes made|Replacement range|File not found|oldText|edits\[)/,
  /^(Validation failed|Invalid timeout|Edit tool input|Working directory does not|Tool \S+ not found|No \w+ shell)/,
  /^(Operation aborted|Skipped due to|No result provided|(Error: )?E[A-Z]{3,}: |spawn |Tool call .* was not executed)/,
];

const text = ifValid(z.string());
export const callSchema = z.object({
  type: z.literal('toolCall'),
  id: z.string(),
  name: z.string(),
  arguments: z.catch(z.object({ command: text, path: text, ...replacementFields }), {}),
});

export type Call = z.infer<typeof callSchema>;

export function fromCall(call: Call, result: string, isError: boolean, cwd: string | undefined): Happening[] {
  const { name: tool, arguments: input } = call;
  const command = SHELL_TOOLS.includes(tool) ? input.command : undefined;
  if (!isError) {
    if (command) return [ran(command, false, result)];
    if (input.path && EDIT_TOOLS.includes(tool)) return [{ ...edited(input.path, cwd), ...smallReplacement(input) }];
    return input.path && tool === 'read' ? skillRead(input.path) : [];
  }
  const status = SHELL_STATUS.exec(result);
  if (command && status)
    return [ran(command, status[1] === 'aborted' ? null : true, result.slice(0, status.index).trim())];
  const isRefusal =
    [...SHELL_TOOLS, ...EDIT_TOOLS].includes(tool) && !ORDINARY_ERRORS.some((known) => known.test(result));
  return isRefusal && result !== '' ? [{ type: 'denial', by: 'hook', tool, reason: result }] : [];
}
