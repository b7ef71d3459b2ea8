// What `doctor` reads: when each hook last fired, and what went wrong in one.

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { messageOf } from '@/lib/base/errors';
import { appendLines, readLines } from '@/lib/base/files/jsonl';
import { safeName } from '@/lib/base/files/names';
import { PRIVATE_FILE } from '@/lib/base/files/private';
import { FORMAT_VERSION, isoTime } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import { hooksFolder, projectHooksFolder } from '@/lib/core/projects/hook-folders';

const MAX_ERROR_LOG_BYTES = 256 * 1024;

export interface HookName {
  project: string;
  harness: string;
  event: string;
}

function firedFile(home: string, { project, harness, event }: HookName): string {
  return path.join(projectHooksFolder(home, project), 'fired', `${harness}.${safeName(event)}`);
}

/** The file is empty: its time is the record. */
export function markFired(home: string, hook: HookName, at: number): void {
  const file = firedFile(home, hook);
  if (!statIfExists(file)) {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, '', { mode: PRIVATE_FILE });
  }
  fs.utimesSync(file, new Date(at), new Date(at));
}

export function lastFired(home: string, hook: HookName): number | null {
  const stats = statIfExists(firedFile(home, hook));
  return stats && Math.round(stats.mtimeMs);
}

export function errorLog(home: string): string {
  return path.join(hooksFolder(home), 'errors.jsonl');
}

/** Never throws. With nowhere to write, the error goes to stderr, which harnesses keep in their own logs. */
export function logHookError(home: string, harness: string, error: unknown, at: number): void {
  const file = errorLog(home);
  try {
    fs.mkdirSync(hooksFolder(home), { recursive: true, mode: 0o700 });
    if ((statIfExists(file)?.size ?? 0) > MAX_ERROR_LOG_BYTES) fs.renameSync(file, `${file}.old`);
    appendLines(file, [{ v: FORMAT_VERSION, at: iso(at), harness, message: messageOf(error) }], { fsync: false });
  } catch {
    fs.writeSync(2, `pantry-signals: ${messageOf(error)}\n`);
  }
}

export function hookErrorsSince(home: string, since: number): { at: string; harness: string; message: string }[] {
  const schema = z.object({ at: isoTime, harness: z.string(), message: z.string() });
  return readLines(errorLog(home), schema).lines.filter(({ at }) => Date.parse(at) >= since);
}
