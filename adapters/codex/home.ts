import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function codexHome({ env, userHome }: Machine): string {
  return env.CODEX_HOME || path.join(userHome, '.codex');
}
