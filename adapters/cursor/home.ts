import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function cursorHome({ userHome }: Machine): string {
  return path.join(userHome, '.cursor');
}
