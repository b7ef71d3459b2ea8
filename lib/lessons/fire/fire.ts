import fs from 'node:fs';
import path from 'node:path';
import { appendLines } from '@/lib/base/files/jsonl';
import { checksum } from '@/lib/base/files/names';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { readBytes } from '@/lib/base/files/text';
import { iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { checkoutRecord, type RecordFolders } from '@/lib/core/record/record';
import { TRIGGER_ONS, type TriggerOn } from '../files/lesson';
import { lessonPlaces } from '../files/places';
import { foldMoment, type Moment, matchesFolded } from './match';
import { readSnapshot, type Snapshot } from './snapshot';

const MAX_AT_ONCE = 3;
const PREFACE = 'Lessons from earlier sessions that apply here:';

export interface Occasion {
  session: string;
  harness: string;
  /** A `file` moment's text is absolute, or relative to the checkout. */
  moments: readonly Moment[];
}

interface Hit {
  lesson: string;
  text: string;
  on: TriggerOn;
  trigger: string;
}

export function firingsFile(record: RecordFolders): string {
  return path.join(record.signals, 'firings.jsonl');
}

/** The same for one lesson in one session, so a second line for it is never counted. */
function firingId(harness: string, session: string, lesson: string): string {
  return checksum(`${harness} ${session} ${lesson}`) + checksum(`${lesson} ${session}`);
}

/** One hit for each lesson that matches, errors first. */
function findHits(snapshot: Snapshot, moments: readonly Moment[]): Hit[] {
  const hits = new Map<string, Hit>();
  for (const on of TRIGGER_ONS) {
    for (const moment of moments) {
      if (moment.on !== on || snapshot.triggers[on].length === 0) continue;
      const text = foldMoment(moment, snapshot.checkout);
      for (const trigger of snapshot.triggers[on]) {
        if (!text.includes(trigger[0])) continue;
        const [, pattern, place, key] = trigger;
        const message = matchesFolded(on, pattern, text) && snapshot.messages[place];
        if (message && !hits.has(message.lesson)) hits.set(message.lesson, { ...message, on, trigger: key });
      }
    }
  }
  return [...hits.values()];
}

/** The first line of the log with this id. Searching the bytes keeps a long log cheap. */
function firstLine(log: Buffer | null, id: string): string | null {
  const start = log?.indexOf(`"id":"${id}"`) ?? -1;
  if (!log || start < 0) return null;
  const end = log.indexOf('\n', start);
  return log.toString('utf8', start, end < 0 ? log.length : end);
}

/** Logs the hits that are new to the session, and returns those that this process is to hand over. */
function claim(pantry: Pantry, file: string, { session, harness }: Occasion, owner: string, hits: Hit[]): Hit[] {
  const idOf = ({ lesson }: Hit) => firingId(harness, session, lesson);
  const before = readBytes(file);
  const fresh = hits.filter((hit) => firstLine(before, idOf(hit)) === null).slice(0, MAX_AT_ONCE);
  if (fresh.length === 0) return [];
  const shared = { at: iso(pantry.now()), event: 'fired', owner, session, harness, pid: process.pid };
  appendLines(
    file,
    fresh.map((hit) => ({
      v: FORMAT_VERSION,
      id: idOf(hit),
      ...shared,
      lesson: hit.lesson,
      on: hit.on,
      trigger: hit.trigger,
    })),
    { fsync: false },
  );
  // The hooks of parallel tool calls race to this point. The one whose line came first speaks.
  const after = readBytes(file);
  return fresh.filter((hit) => firstLine(after, idOf(hit))?.includes(`"pid":${process.pid},`));
}

/**
 * The text to hand to the model for what just happened, or `null`. Each lesson in it is logged as fired, so call
 * this only where the harness can deliver the text. It does nothing in a project that has not run `init`.
 *
 * After a lesson file changes, one call loads `./compile` and its YAML parser. The hook bundle must be able to
 * reach that module on demand.
 */
export async function fireLessons(pantry: Pantry, location: Location, occasion: Occasion): Promise<string | null> {
  const roots = [location.checkout, location.project, pantry.userHome];
  if (!roots.some((root) => fs.existsSync(lessonPlaces(root).folder))) return null;
  const snapshot = readSnapshot(pantry, location) ?? (await import('./compile')).compileSnapshot(pantry, location);
  const hits = findHits(snapshot, occasion.moments);
  const connection = hits.length > 0 ? readConnection(location) : null;
  if (!connection) return null;
  const claimed = claim(pantry, firingsFile(checkoutRecord(pantry, location)), occasion, connection.owner, hits);
  return claimed.length > 0 ? [PREFACE, ...claimed.map(({ text }) => text)].join('\n\n') : null;
}
