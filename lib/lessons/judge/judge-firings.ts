import { and, count, eq, inArray, max } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events, prompts, sessions } from '@/db/schema';
import type { Problem } from '@/lib/base/errors';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { sessionsOf } from '@/lib/history/sessions/clone';
import { loadAllLessons } from '../files/load';
import { Reader } from '../files/reader';
import { appendJudgements, type Firing, firingsFiles, readFirings } from './firings';
import { judge, type Turn } from './judge';

const CACHE = 'lessons-judged';

function readTurns(db: Db, { harness, session }: Firing): Turn[] {
  const done = db
    .select()
    .from(events)
    .where(and(eq(events.session, session), eq(events.harness, harness), inArray(events.type, ['command', 'edit'])))
    .orderBy(events.at, events.seq)
    .all()
    .map(({ type, at, subject, failed, detail }): Turn => {
      return { type: type === 'edit' ? 'edit' : 'command', at, text: subject, failed, output: detail };
    });
  const said = db
    .select()
    .from(prompts)
    .where(and(eq(prompts.session, session), eq(prompts.harness, harness)))
    .all()
    .map(({ at, text }): Turn => ({ type: 'prompt', at, text, failed: null, output: null }));
  return [...said, ...done].sort((a, b) => a.at - b.at);
}

/** Changes when a session gains a turn, or a command in it gets its result. */
function sessionStamp(db: Db, { session }: Firing): string {
  const done = db
    .select({ all: count(), ended: count(events.failed) })
    .from(events)
    .where(eq(events.session, session));
  const said = db.select({ all: count() }).from(prompts).where(eq(prompts.session, session));
  return JSON.stringify([done.get(), said.get()]);
}

function projectStamp(pantry: Pantry, db: Db, project: string): string | null {
  const logs = firingsFiles(pantry, project).flatMap((file) => statIfExists(file) ?? []);
  if (logs.length === 0) return null;
  const activity = db
    .select({ all: count(), last: max(sessions.lastAt) })
    .from(sessions)
    .where(sessionsOf(project));
  const lastEvent = db.select({ seq: max(events.seq) }).from(events);
  return JSON.stringify([logs.map(stampOf), activity.get(), lastEvent.get()]);
}

/**
 * Judges each firing whose session has more to show than last time, and logs the judgements that changed. The
 * owner's judgement is never replaced, and one whose transcript is gone stays as it was.
 */
export function judgeFirings(pantry: Pantry, project: string): Problem[] {
  const db = openIndex(pantry);
  const stamp = projectStamp(pantry, db, project);
  if (stamp === null || stamp === readCache(db, CACHE, project)) return [];

  const location = locateProject(project);
  const reader = new Reader();
  const stale = (readFirings(pantry, location, reader) ?? [])
    .filter(({ isOwn, judgedBy }) => isOwn && judgedBy !== 'owner')
    .map((firing) => ({ firing, seen: sessionStamp(db, firing) }))
    .filter(({ firing, seen }) => firing.judgedBy === null || seen !== readCache(db, CACHE, firing.id));
  const lessons = stale.length > 0 ? loadAllLessons(pantry, location).lessons : [];
  const judgements = stale.flatMap(({ firing }) => {
    const lesson = lessons.find((one) => one.id === firing.lesson || one.merged.includes(firing.lesson));
    const turns = lesson ? readTurns(db, firing) : [];
    if (!lesson || turns.length === 0) return [];
    const judgement = judge(lesson, firing, turns);
    return judgement.reason === firing.reason ? [] : [{ firing, ...judgement }];
  });
  appendJudgements(pantry, location, 'harvest', judgements);

  db.transaction(() => {
    for (const { firing, seen } of stale) writeCache(db, CACHE, firing.id, seen);
    // A log with a bad line is read again, so that each harvest reports it.
    if (reader.problems.length === 0) writeCache(db, CACHE, project, stamp);
  });
  return reader.problems;
}
