import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function dshHome({ env, userHome }: Machine): string {
  return env.DSH_HOME || path.join(userHome, '.dsh');
}
