import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function geminiCliHome({ env, userHome }: Machine): string {
  return path.join(env.GEMINI_CLI_HOME || userHome, '.gemini');
}

/** Under the macOS sandbox, chats and the list of projects are kept here. Settings and commands are not. */
export function sandboxedHome(machine: Machine): string {
  return path.join(geminiCliHome(machine), '..', '.cache', '.gemini');
}

/** The folder with the owner's commands, for the folder that holds a chat. */
export function settingsHomeOf(store: string): string {
  const above = path.dirname(store);
  return path.basename(above) === '.cache' ? path.join(above, '..', '.gemini') : store;
}
