import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function opencodeHome({ env, userHome }: Machine): string {
  return path.join(env.XDG_CONFIG_HOME || path.join(userHome, '.config'), 'opencode');
}
