import path from 'node:path';
import * as z from 'zod/mini';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { DAY, iso } from '@/lib/base/time';
import { homePath, type Pantry } from './pantry';

export const NOTICES_FILE = 'notices.jsonl';
const noticeSchema = z.object({ at: isoTime, text: z.string() });

/** Tells the owner of a repair: at once on stderr, and for a day on the dashboard. */
export function addNotice(pantry: Pantry, text: string): void {
  console.error(`Notice: ${text}`);
  try {
    appendLines(homePath(pantry, NOTICES_FILE), [{ v: FORMAT_VERSION, at: iso(pantry.now()), text }]);
  } catch {
    // What it tells of may be the full disk, and it must not fail the work that got through.
  }
}

export function recentNotices(pantry: Pantry): string[] {
  const { lines } = readLines(path.join(pantry.home, NOTICES_FILE), noticeSchema);
  return [...new Set(lines.filter(({ at }) => pantry.now() - Date.parse(at) < DAY).map(({ text }) => text))];
}
