// What marking a project private took out of its record. It stays in the data folder, so that unmarking gives it back.
import path from 'node:path';
import type { Pantry } from '@/lib/core/pantry/pantry';

/** A line has a signal's `id`, `session`, `project` and `pattern`, or a `proposal` and its text. */
export function withheldFile({ home }: Pantry): string {
  return path.join(home, 'withheld.jsonl');
}
