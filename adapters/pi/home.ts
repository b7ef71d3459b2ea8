import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';
import type { Machine } from '@/lib/harness/harness';

export function piHome({ env, userHome }: Machine): string {
  return expandHome(env.PI_CODING_AGENT_DIR || path.join(userHome, '.pi', 'agent'), userHome);
}
