import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import type { AgentEvent, Episode, Said } from './episode';

type EventRow = Omit<AgentEvent, 'failed'> & { failed: number | null };

const PROMPTS = `
  select id, harness, at, form, text from prompts
  where session = :session and harness = :harness and at >= :at order by at, seq`;
const EVENTS = `
  select id, harness, at, type, subject, failed, detail, "by" from events
  where session = :session and harness = :harness and at >= :at and at < :until order by at, seq`;

/** A prompt by its session and time, as a piece of evidence names it. Times are epoch milliseconds. */
export interface Moment {
  harness: string;
  session: string;
  at: number;
}

/** The episode of the prompt typed at that moment, or `null` if the index has no such prompt. */
export function readEpisode(db: Db, { harness, session, at }: Moment): Episode | null {
  let prompt: Said | undefined;
  let next: Said | null = null;
  for (const said of prepared<Said>(db, PROMPTS).iterate({ harness, session, at })) {
    if (said.at > at) {
      next = said;
      break;
    }
    prompt ??= said;
  }
  if (!prompt) return null;
  const rows = prepared<EventRow>(db, EVENTS).all({ harness, session, at, until: next?.at ?? Number.MAX_SAFE_INTEGER });
  const events = rows.map((row) => ({ ...row, failed: row.failed === null ? null : row.failed === 1 }));
  return { prompt, events, next };
}

const NEXT_PROMPT = 'select min(at) from prompts where session = :session and harness = :harness and at > :at';

/** When the owner next spoke after any moment, or `Infinity` if they did not. */
export function nextPromptAt(db: Db, { harness, session, at }: Moment): number {
  return prepared<number | null>(db, NEXT_PROMPT).pluck().get({ harness, session, at }) ?? Infinity;
}

const EDITS_BEFORE = `
  select distinct subject from events
  where session = :session and harness = :harness and type = 'edit' and at < :at and at >= (
    select coalesce(max(at), 0) from prompts where session = :session and harness = :harness and at < :at and form != 'command')`;

/** The files that the agent edited for the request before this one. */
export function editsBefore(db: Db, { harness, session, at }: Moment): string[] {
  return prepared<string>(db, EDITS_BEFORE).pluck().all({ harness, session, at });
}
