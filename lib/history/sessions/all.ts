import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import type { sessions } from '@/db/schema';

export type Session = typeof sessions.$inferSelect;

/** One JSON text is much quicker to read than thousands of rows. */
const AS_JSON = `
  select json_group_array(json_object(
    'harness', harness, 'id', id, 'cwd', cwd, 'project', project, 'checkout', checkout, 'parent', parent,
    'scripted', json(iif(scripted, 'true', 'false')), 'model', model,
    'startedAt', started_at, 'lastAt', last_at, 'transcribedUntil', transcribed_until
  )) from sessions`;

export function allSessions(db: Db): Session[] {
  return JSON.parse(prepared<string>(db, AS_JSON).pluck().get() ?? '[]');
}
