import { smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { asRow, asText, type Row, textsOf } from './rows';
import { INTERRUPTED, UNKNOWN_SKILL } from './typed';

export const REJECTED = "The user doesn't want to proceed with this tool use.";
export const FEEDBACK_LEAD = 'To tell you how to proceed, the user said:\n';
const MEMORY_NOTE = "\n\nNote: The user's next message";
/** Written by the question dialog, where feedback would stand. */
const CLARIFY = /^The user (wants to clarify|has indicated)/;
const HOOK_DENIAL =
  /^(?:Error: )?(?:PreToolUse:\S+ hook (?:blocking )?error:|\w+ operation blocked by hook:|Hook PreToolUse:\S+ denied(?: this tool)?)/;
/** The call never ran, so it did not fail either. */
const NOT_RUN =
  /^(?:<tool_use_error>|The user doesn't want to take this action|Permission (?:to use|for this)|Claude requested permissions)/;

const SHELLS = ['Bash', 'PowerShell'];
const EDITORS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];
const SKILL_LOADERS = ['Skill', 'SlashCommand'];
export const ACTING_TOOLS = new Set([...SHELLS, ...EDITORS, ...SKILL_LOADERS]);

/** What a call does if it goes through; `undefined` for a tool that only looks. */
export function actionOf(tool: string, input: Row): Happening | undefined {
  const command = SHELLS.includes(tool) ? asText(input.command) : undefined;
  if (command) return { type: 'command', command, failed: null };
  const path = EDITORS.includes(tool) ? asText(input.file_path ?? input.notebook_path) : undefined;
  if (path) return { type: 'edit', path, ...smallReplacement(input) };
  const skill = SKILL_LOADERS.includes(tool) ? asText(input.skill ?? input.command) : undefined;
  if (skill) return { type: 'skill', by: 'agent', name: skill.replace(/^\//, '').replace(/\s[\s\S]*/, '') };
  return undefined;
}

function feedbackIn(row: Row, output: string): string {
  const start = output.indexOf(FEEDBACK_LEAD);
  const quoted = start === -1 ? '' : output.slice(start + FEEDBACK_LEAD.length).split(MEMORY_NOTE)[0];
  const feedback = withoutWrappers(asText(row.userFeedback) ?? quoted ?? '');
  return row.feedbackTyped === false || CLARIFY.test(feedback) ? '' : feedback;
}

/** What came of a call whose result is an error: a denial (with any words typed into it), a failure, or nothing. */
export function outcomeOfError(tool: string, action: Happening | undefined, row: Row, result: Row): Happening[] {
  const output = textsOf(result.content).join('\n');
  if (row.toolDenialKind === 'user-rejected' || output.startsWith(REJECTED)) {
    const text = feedbackIn(row, output);
    const denial: Happening = { type: 'denial', by: 'owner', tool, reason: text };
    return text === '' ? [denial] : [denial, { type: 'prompt', form: 'feedback', text }];
  }
  if (
    (asRow(row.permissionDecision).source === 'hook' && asRow(row.permissionDecision).decision !== 'accept') ||
    HOOK_DENIAL.test(output)
  ) {
    const call = action?.type === 'command' ? { call: action.command } : {};
    return [{ type: 'denial', by: 'hook', tool, ...call, reason: output.replace(HOOK_DENIAL, '').trim() }];
  }
  const unknown = UNKNOWN_SKILL.exec(output.replace(/<\/?tool_use_error>/g, ''));
  if (unknown && action?.type === 'skill')
    return [{ type: 'denial', by: 'harness', tool, call: action.name, reason: unknown[0] }];
  if (action?.type !== 'command' || row.toolDenialKind !== undefined || NOT_RUN.test(output)) return [];
  if (output.includes(INTERRUPTED)) return [action];
  return [{ ...action, failed: true, output: output.replace(/^Exit code \d+\n/, '') }];
}
