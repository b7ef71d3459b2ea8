// Harnesses store these names in their settings and their trust records, so they never change.

export const SERVER_NAME = 'pantry-signals';

export const TOOLS = {
  signal: 'pantry_signal',
  proposals: 'pantry_proposals',
  taskStart: 'pantry_task_start',
  lessonAdd: 'pantry_lesson_add',
} as const;

/** Whether a registered command is this product's hook, wherever its launcher was at the time. */
export function isOwnHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /[\\/]bin[\\/]pantry-signals(\.cjs)?['"]? hook [\w-]+$/.test(command);
}
