import { edited, patchedFiles, ran } from '@/lib/harness/happenings';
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
  /oldString|newString|multiple matches|No changes to apply|verification failed|patch rejected/i,
  /^File .* (not found|has been modified)|^File not found|is a directory|must read|is required/i,
  /invalid (arguments|timeout|tool input)|abort|interrupted|cancell?ed|timed out/i,
  /\bE[A-Z]{4,}\b|\b(Type|Reference|Syntax|Range)Error\b|is not (an object|a function|defined)|Cannot read propert/,
];

export function isRunning({ state }: ToolUse): boolean {
  return state.status !== 'completed' && state.status !== 'error';
}

function fromError({ tool, state }: ToolUse): Happening[] {
  const error = (typeof state.error === 'object' ? state.error.message : (state.error ?? '')).replace(/^Error: /, '');
  if (error.startsWith(REJECTION)) {
    const text = error.startsWith(FEEDBACK) ? error.slice(FEEDBACK.length).trim() : '';
    const denial: Happening = { type: 'denial', by: 'owner', tool, reason: text };
    return text === '' ? [denial] : [denial, { type: 'prompt', form: 'feedback', text }];
  }
  if (!GATED_TOOLS.includes(tool) || error === '' || ORDINARY_ERRORS.some((pattern) => pattern.test(error))) return [];
  return [{ type: 'denial', by: 'hook', tool, reason: error }];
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
  if (EDIT_TOOLS.includes(tool) && file) return [edited(file, cwd)];
  if (PATCH_TOOLS.includes(tool)) return patchedFiles(input.patchText ?? '').map((patched) => edited(patched, cwd));
  const name = input.name ?? input.id;
  return tool === 'skill' && name ? [{ type: 'skill', by: 'agent', name }] : [];
}
