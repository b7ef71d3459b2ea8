import type { Change } from '@/lib/proposals/change';
import type { Draft, History } from '../detector';

export function existingCover(
  _history: History,
): (kind: string, draft: Draft, project: string | null) => Change | null {
  return () => null;
}
