// A hand edit leaves no trace in a lesson, so the harvest notes which error triggers it found, and the past keeps those.
import { max } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import { sessionsOf } from '@/lib/history/sessions/clone';
import { readArchive } from '../files/archive';
import type { Lesson } from '../files/lesson';
import { loadAllLessons } from '../files/load';
import { type ErrorSpan, errorSpans } from '../files/trigger-history';

export const SPANS_CACHE = 'lessons-error-spans';

export type DatedLesson = Lesson & { archivedAt?: number };

function readSeen(pantry: Pantry, project: string): { through: number; spans: ErrorSpan[] } {
  const stored = readCache(openIndex(pantry), SPANS_CACHE, project);
  return stored ? JSON.parse(stored) : { through: 0, spans: [] };
}

/** When each error trigger was in force: as the harvests saw it, and since then as the lessons have it. */
export function spansInForce(pantry: Pantry, project: string, lessons: readonly DatedLesson[]): ErrorSpan[] {
  const { through, spans } = readSeen(pantry, project);
  const written = lessons.filter(({ expired }) => !expired).flatMap((lesson) => errorSpans(lesson, lesson.archivedAt));
  for (const { match, from, until } of written.filter((span) => span.until > through)) {
    const ongoing = from <= through && spans.find((seen) => seen.match === match && seen.until >= through);
    if (ongoing) ongoing.until = Math.max(ongoing.until, until);
    else spans.push({ match, from: Math.max(from, through + 1), until });
  }
  return spans;
}

/** Settles the triggers up to the project's latest session. With none since last time, it reads no lesson. */
export function noteSpans(pantry: Pantry, project: string): void {
  const db = openIndex(pantry);
  const latest = db
    .select({ at: max(sessions.lastAt) })
    .from(sessions)
    .where(sessionsOf(project))
    .get();
  const through = Math.min(latest?.at ?? 0, pantry.now());
  if (through <= readSeen(pantry, project).through) return;
  const location = locateProject(project);
  const lessons = [...loadAllLessons(pantry, location).lessons, ...readArchive(pantry, location)];
  const spans = spansInForce(pantry, project, lessons)
    .filter(({ from }) => from <= through)
    .map((span) => ({ ...span, until: Math.min(span.until, through) }));
  writeCache(db, SPANS_CACHE, project, JSON.stringify({ through, spans }));
}
