import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { systemCode } from '@/lib/base/errors';
import { readJson } from '@/lib/base/files/jsonc';
import { oneLine } from '@/lib/base/files/markdown';
import { PRIVATE_FILE } from '@/lib/base/files/private';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { DAY } from '@/lib/base/time';
import { localDate } from '@/lib/base/weeks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { HOUR, readSnapshot, type Snapshot } from './snapshot';

const serverSchema = z.object({ pid: z.number().check(z.positive()), port: z.number() });
const pushedSchema = z.object({ date: z.string(), headline: z.string() });

export interface Status {
  /** `null` when the count cannot be read. */
  open: number | null;
  loggedThisWeek: number | null;
  /** `null` while the dashboard is not running. */
  url: string | null;
}

function dashboardUrl({ home }: Pantry): string | null {
  let url: string | null = null;
  try {
    const server = readJson(path.join(home, 'server.json'), serverSchema);
    if (!server) return null;
    url = `http://127.0.0.1:${server.port}/signals`;
    process.kill(server.pid, 0); // Signal 0 only asks whether the process exists.
    return url;
  } catch (error) {
    return systemCode(error) === 'EPERM' ? url : null;
  }
}

export function readStatus(pantry: Pantry, snapshot: Snapshot | null = readSnapshot(pantry)): Status {
  const firstHour = Math.floor((pantry.now() - 7 * DAY) / HOUR);
  const loggedThisWeek = snapshot?.signalsByHour.reduce(
    (sum, [hour, count]) => (hour >= firstHour ? sum + count : sum),
    0,
  );
  return { open: snapshot?.open ?? null, loggedThisWeek: loggedThisWeek ?? null, url: dashboardUrl(pantry) };
}

export function formatStatus({ open, loggedThisWeek, url }: Status, headline: string | null = null): string {
  const counts = open === null ? 'unknown' : `${open} open, ${loggedThisWeek} logged this week`;
  return `Signals: ${counts} → ${url ?? 'pantry-signals serve'}${headline ? ` · ${oneLine(headline)}` : ''}`;
}

/** The digest's headline, at most once a day and never the same one twice running. */
function takeHeadline(pantry: Pantry, headline: string | null): string | null {
  if (!headline) return null;
  const file = path.join(pantry.home, 'pushed.json');
  const date = localDate(pantry.now());
  try {
    const pushed = readJson(file, z.partial(pushedSchema));
    if (pushed?.date === date || pushed?.headline === headline) return null;
    fs.writeFileSync(file, `${JSON.stringify({ v: FORMAT_VERSION, date, headline })}\n`, { mode: PRIVATE_FILE });
    return headline;
  } catch {
    return null; // With no way to remember it, the headline would show at every start.
  }
}

/** The one line that a session starts with. It never throws, and needs no database. */
export function statusLine(pantry: Pantry, { withHeadline = true } = {}): string {
  const snapshot = readSnapshot(pantry);
  return formatStatus(
    readStatus(pantry, snapshot),
    withHeadline ? takeHeadline(pantry, snapshot?.headline ?? null) : null,
  );
}
