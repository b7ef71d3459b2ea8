import * as z from 'zod/mini';
import { edited, embeddedJson, ifValid, ran } from '@/lib/harness/happenings';
import { replacementFields, smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';

const SHELL_FAILURE = /\n?\[(?:exit code: (?!0\])-?\d+|timed out[^\]]*|killed by signal[^\]]*)\]\s*$/;
const UNFINISHED = /^\[(still running after|stopped:) /m;
const PLAN_FEEDBACK = 'The user chose to keep planning; their feedback:';

const text = ifValid(z.string());
const argumentsSchema = z.catch(
  z.object({
    command: text,
    file_path: text,
    path: text,
    name: text,
    run_in_background: ifValid(z.boolean()),
    ...replacementFields,
  }),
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
  /** With approvals off, every request is rejected in the owner's name. */
  asksOwner: boolean;
}

function fromRefusal(tool: string, { text, isDenied, asksOwner }: Result): Happening[] | null {
  const reason = text.replace(/^Error: /, '');
  if (reason.startsWith('the user rejected tool "'))
    return asksOwner ? [{ type: 'denial', by: 'owner', tool, reason: '' }] : [];
  if (reason.startsWith(PLAN_FEEDBACK)) {
    const feedback = reason.slice(PLAN_FEEDBACK.length).trim();
    return [
      { type: 'denial', by: 'owner', tool, reason: feedback },
      { type: 'prompt', form: 'feedback', text: feedback },
    ];
  }
  // The gate's plugin refuses by throwing, which DSH records as any other tool error.
  return isDenied || reason.startsWith('Edit refused: ') ? [{ type: 'denial', by: 'hook', tool, reason }] : null;
}

/** A command that fails is no tool error: only the end of its output tells. */
function fromShell(command: string, inBackground: boolean, { text, isError }: Result): Happening {
  if (!isError && (inBackground || UNFINISHED.test(text))) return ran(command, null, '');
  const output = text.replace(SHELL_FAILURE, '');
  return ran(command, isError || output !== text, output.replace(/^\[stderr\]\n/, ''));
}

export function fromCall(call: Call, result: Result, cwd: string | undefined): Happening[] {
  const { name: tool } = call;
  const refusal = result.isError ? fromRefusal(tool, result) : null;
  if (refusal) return refusal;

  const input = argumentsSchema.parse(embeddedJson(call.arguments));
  if ((tool === 'bash' || tool === 'pwsh') && input.command)
    return [fromShell(input.command, input.run_in_background === true, result)];
  if (result.isError) return [];
  if (tool === 'skill' && input.name) return [{ type: 'skill', by: 'agent', name: input.name }];
  if ((tool === 'edit' || tool === 'write') && input.file_path)
    return [{ ...edited(input.file_path, cwd), ...smallReplacement(input) }];
  if (tool === 'str_replace_editor' && input.command !== 'view' && input.path)
    return [{ ...edited(input.path, cwd), ...smallReplacement(input) }];
  return [];
}
