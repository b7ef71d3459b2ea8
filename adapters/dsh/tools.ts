import * as z from 'zod/mini';
import { edited, embeddedJson, ifValid, ran } from '@/lib/harness/happenings';
import type { Happening } from '@/lib/harness/store';

const SHELL_FAILURE = /\n?\[(?:exit code: (?!0\])-?\d+|timed out[^\]]*|killed by signal[^\]]*)\]\s*$/;
const OWNER_DENIAL = /^Error: the user rejected tool "/;

const text = ifValid(z.string());
const argumentsSchema = z.catch(
  z.object({ command: text, file_path: text, path: text, name: text, run_in_background: ifValid(z.boolean()) }),
  {},
);

export interface Call {
  name: string;
  arguments?: unknown;
}

export interface Result {
  text: string;
  isError: boolean;
  /** Whether a hook said no while the call was open. */
  isDenied: boolean;
}

export function fromCall(call: Call, result: Result, cwd: string | undefined): Happening[] {
  const { name: tool } = call;
  if (result.isError && OWNER_DENIAL.test(result.text)) return [{ type: 'denial', by: 'owner', tool, reason: '' }];
  if (result.isError && result.isDenied)
    return [{ type: 'denial', by: 'hook', tool, reason: result.text.replace(/^Error: /, '') }];

  const input = argumentsSchema.parse(embeddedJson(call.arguments));
  if ((tool === 'bash' || tool === 'pwsh') && input.command) {
    // A command that fails is no tool error: only the end of its output tells.
    const output = result.text.replace(SHELL_FAILURE, '');
    const failed = result.isError || output !== result.text;
    return [
      ran(input.command, !failed && input.run_in_background ? null : failed, output.replace(/^\[stderr\]\n/, '')),
    ];
  }
  if (result.isError) return [];
  if (tool === 'skill' && input.name) return [{ type: 'skill', by: 'agent', name: input.name }];
  if ((tool === 'edit' || tool === 'write') && input.file_path) return [edited(input.file_path, cwd)];
  if (tool === 'str_replace_editor' && input.command !== 'view' && input.path) return [edited(input.path, cwd)];
  return [];
}
