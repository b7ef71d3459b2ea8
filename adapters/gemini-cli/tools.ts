import { edited, ran } from '@/lib/harness/happenings';
import { smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';
import type { ToolCall } from './records';

const HOOK_DENIAL = /^Tool execution blocked: ([\s\S]*)/;
const OWNER_DENIAL = /User (denied|did not allow)/;
const PLAN_FEEDBACK = /^Plan rejected\. User feedback: ([\s\S]*?)(?:\n\nThe plan is stored at|$)/;
/** The interface gives this kind of id to the call that it makes itself for `/name`. */
const OWN_SKILL_CALL = /^activate_skill-\d+-/;

function fromShell(command: string, result: string, isError: boolean): Happening {
  // A command that fails still has the status "success". Its output may hold a look-alike, so the last line counts.
  const exit = [...result.matchAll(/^Exit Code: (\S+)/gm)].at(-1);
  const failed = isError || (exit !== undefined && exit[1] !== '0');
  const output = result
    .slice(0, exit?.index)
    .replace(/^<untrusted_context>\n/, '')
    .replace(/^(?:Command: [\s\S]*?\n)?Output: /, '');
  return ran(command, failed, output.trim());
}

/** Nothing until the call has ended. In the old JSON format every call has the interface's kind of id. */
export function fromToolCall(call: ToolCall, cwd: string | undefined, isOldFormat: boolean): Happening[] {
  const { name: tool, args, status } = call;
  const { output = '', error = '' } = call.result?.[0]?.functionResponse?.response ?? {};
  const reason = HOOK_DENIAL.exec(error || output)?.[1];
  if (status === 'error' && reason !== undefined) return [{ type: 'denial', by: 'hook', tool, reason }];

  const rejection: Happening = { type: 'denial', by: 'owner', tool, reason: '' };
  if (status === 'cancelled' && OWNER_DENIAL.test(error)) return [rejection];
  const feedback = tool === 'exit_plan_mode' ? PLAN_FEEDBACK.exec(output)?.[1]?.trim() : undefined;
  if (feedback) return [rejection, { type: 'prompt', form: 'feedback', text: feedback }];

  if (tool === 'run_shell_command' && args.command && (status === 'success' || status === 'error'))
    return [fromShell(args.command, output || error, status === 'error')];
  if (status !== 'success') return [];
  if ((tool === 'replace' || tool === 'write_file') && args.file_path)
    return [{ ...edited(args.file_path, cwd), ...smallReplacement(args) }];
  if (tool !== 'activate_skill' || !args.name) return [];
  return [{ type: 'skill', by: !isOldFormat && OWN_SKILL_CALL.test(call.id) ? 'owner' : 'agent', name: args.name }];
}
