import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function geminiCliHome({ env, userHome }: Machine): string {
  return path.join(env.GEMINI_CLI_HOME || userHome, '.gemini');
}
