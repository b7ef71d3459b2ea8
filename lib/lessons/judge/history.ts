// What the index holds of past sessions, as the moments that a hook would have seen.

import { and, eq, gte, isNotNull, type SQL } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events, prompts, sessions } from '@/db/schema';
import { sessionsOf } from '@/lib/history/sessions/clone';
import type { TriggerOn } from '../files/lesson';

export interface PastMoment {
  harness: string;
  session: string;
  at: number;
  text: string;
}

const SOURCES = {
  error: {
    text: events.detail,
    only: and(eq(events.type, 'command'), eq(events.failed, true), isNotNull(events.detail)),
  },
  command: { text: events.subject, only: eq(events.type, 'command') },
  file: { text: events.subject, only: eq(events.type, 'edit') },
  topic: { text: prompts.text, only: undefined },
} satisfies Record<TriggerOn, { text: unknown; only: SQL | undefined }>;

export function inProject(project: string | null): SQL | undefined {
  return project === null ? undefined : sessionsOf(project);
}

/** A project's errors, commands, edits or prompts; for `null`, every project's. The index does not hold reads. */
export function pastMoments(db: Db, project: string | null, on: TriggerOn, since = 0): PastMoment[] {
  const table = on === 'topic' ? prompts : events;
  const { text, only } = SOURCES[on];
  return db
    .select({ harness: table.harness, session: table.session, at: table.at, text })
    .from(sessions)
    .innerJoin(table, and(eq(table.session, sessions.id), eq(table.harness, sessions.harness)))
    .where(and(inProject(project), only, gte(table.at, since)))
    .all()
    .map((row) => ({ ...row, text: row.text ?? '' }));
}
