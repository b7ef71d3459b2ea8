import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import type { AgentEvent, Episode } from './episode';
import { type Moment, readEpisode } from './read';

const PROMPT_BEFORE = 'select max(at) from prompts where session = :session and harness = :harness and at <= :at';
const EVENTS_BEFORE = 2;

/** The episode that holds a moment: a sighting is either a prompt, or something that befell the agent after one. */
export function episodeAround(db: Db, { harness, session, at }: Moment): Episode | null {
  const start = prepared<number | null>(db, PROMPT_BEFORE).pluck().get({ harness, session, at });
  return typeof start === 'number' ? readEpisode(db, { harness, session, at: start }) : null;
}

/** Up to `most` events: from just before the moment on, or the first ones where the moment is the prompt's. */
export function eventsNear({ events }: Episode, at: number, most: number): AgentEvent[] {
  const start = Math.max(0, events.findIndex((event) => event.at >= at) - EVENTS_BEFORE);
  return events.slice(start, start + most);
}
