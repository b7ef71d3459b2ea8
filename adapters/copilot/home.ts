import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function copilotHome({ env, userHome }: Machine): string {
  return env.COPILOT_HOME || path.join(userHome, '.copilot');
}
