import { edited, patchedFiles, ran } from '@/lib/harness/happenings';
import { smallPatch, smallReplacement } from '@/lib/harness/small-edit';
import type { Happening } from '@/lib/harness/store';
import type { ToolUse } from './records';

export const REJECTION = 'The user rejected permission to use this specific tool call';
const FEEDBACK = `${REJECTION} with the following feedback: `;
const SHELL_TOOLS = ['bash', 'shell'];
const EDIT_TOOLS = ['edit', 'write', 'multiedit'];
const PATCH_TOOLS = ['apply_patch', 'patch'];
export const GATED_TOOLS = [...SHELL_TOOLS, ...EDIT_TOOLS, ...PATCH_TOOLS];

/** A plugin denies a tool by throwing, which is stored like any failure. These are the failures that are no denial. */
const ORDINARY_ERRORS = [
  /\b(old|new)String\b|^No changes to apply|^(apply_)?patch (verification failed|rejected)|^\w+ is required$/,
  /^File (.* )?(not found|has been modified)|^Path is a directory|^You must read|^Unable to /,
  /with invalid arguments|^Invalid (timeout|tool input)|^Tool execution (aborted|was interrupted)|^Cancelled/,
  /^E[A-Z]{3,}: |^(Type|Reference|Syntax|Range)Error|is not (an object|a function|defined)|^Cannot read propert/,
];
const ORDINARY_ERROR_TYPES = ['aborted', 'tool.interrupted'];

export function isRunning({ state }: ToolUse): boolean {
  return state.status !== 'completed' && state.status !== 'error';
}

/** What the owner typed into a rejection, if this is one. 2.x has a type for it, which a rule's denial shares. */
function feedbackIn(type: string | undefined, message: string): string | undefined {
  if (message.startsWith(REJECTION)) return message.startsWith(FEEDBACK) ? message.slice(FEEDBACK.length) : '';
  if (type !== 'permission.rejected' || message.startsWith('Permission denied')) return undefined;
  return message === 'Permission rejected' ? '' : message;
}

function fromError({ tool, state: { error = '' } }: ToolUse): Happening[] {
  const { type, message } = typeof error === 'string' ? { type: undefined, message: error } : error;
  const reason = message.replace(/^Error: /, '').trim();
  const text = feedbackIn(type, reason);
  if (text !== undefined) {
    const denial: Happening = { type: 'denial', by: 'owner', tool, reason: text };
    return text === '' ? [denial] : [denial, { type: 'prompt', form: 'feedback', text }];
  }
  const isOrdinary = ORDINARY_ERROR_TYPES.includes(type ?? '') || ORDINARY_ERRORS.some((known) => known.test(reason));
  return GATED_TOOLS.includes(tool) && reason !== '' && !isOrdinary
    ? [{ type: 'denial', by: 'hook', tool, reason }]
    : [];
}

export function fromToolUse(use: ToolUse, cwd: string | undefined): Happening[] {
  const { tool, state } = use;
  const { input } = state;
  if (state.status === 'error') return fromError(use);
  if (state.status !== 'completed') return [];
  if (SHELL_TOOLS.includes(tool) && input.command) {
    const exit = state.metadata?.exit;
    const output = state.output ?? state.content?.map(({ text = '' }) => text).join('\n') ?? '';
    return [ran(input.command, exit === undefined ? null : exit !== 0, output)];
  }
  const file = input.filePath ?? input.path;
  if (EDIT_TOOLS.includes(tool) && file) return [{ ...edited(file, cwd), ...smallReplacement(input) }];
  if (PATCH_TOOLS.includes(tool))
    return patchedFiles(input.patchText ?? '').map((patched) => ({
      ...edited(patched, cwd),
      ...smallPatch(input.patchText),
    }));
  const name = input.name ?? input.id;
  return tool === 'skill' && name ? [{ type: 'skill', by: 'agent', name }] : [];
}
