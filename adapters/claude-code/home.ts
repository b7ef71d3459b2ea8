import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function claudeCodeHome({ env, userHome }: Machine): string {
  return env.CLAUDE_CONFIG_DIR || path.join(userHome, '.claude');
}
