import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { eventsNear } from '@/lib/history/episodes/around';
import { type AgentEvent, troubleIn } from '@/lib/history/episodes/episode';
import { readEpisode } from '@/lib/history/episodes/read';
import { type Turn, turnsAround } from '@/lib/history/sessions/turns';
import type { Evidence } from '@/lib/signals/proposals/proposal';

const EVENTS_SHOWN = { atQuote: 10, elsewhere: 3 };

export interface ContextTurn extends Turn {
  /** Some of what the agent did next, oldest first. */
  events: (AgentEvent & { isMatch: boolean })[];
  /** How many events come before those, and after. */
  earlier: number;
  later: number;
}

/** Several edits of one file in a row are one step to a reader. */
const isSameEdit = (event: AgentEvent, last?: AgentEvent) =>
  event.type === 'edit' && last?.type === 'edit' && event.subject === last.subject;

/** What the owner typed around a sighting, and what the agent did after each turn. */
export function contextOf(pantry: Pantry, sighting: Pick<Evidence, 'harness' | 'session' | 'at'>): ContextTurn[] {
  const moment = Date.parse(sighting.at);
  const turns = turnsAround(pantry, sighting);
  const quoted = turns.findLast(({ at }) => Date.parse(at) <= moment);
  return turns.map((turn, place) => {
    const at = Date.parse(turn.at);
    // Of two turns typed at one moment, the events follow the second.
    const whole = turns[place + 1]?.at === turn.at ? null : readEpisode(openIndex(pantry), { ...sighting, at });
    if (!whole) return { ...turn, events: [], earlier: 0, later: 0 };
    const episode = {
      ...whole,
      events: whole.events.filter((event, nth) => !isSameEdit(event, whole.events[nth - 1])),
    };
    const leadsToQuote = at < moment && turn !== quoted;
    const shown = leadsToQuote
      ? episode.events.slice(-EVENTS_SHOWN.elsewhere)
      : eventsNear(episode, moment, turn === quoted ? EVENTS_SHOWN.atQuote : EVENTS_SHOWN.elsewhere);
    const earlier = shown[0] ? episode.events.indexOf(shown[0]) : 0;
    return {
      ...turn,
      events: shown.map((event) => ({ ...event, detail: troubleIn(event), isMatch: event.at === moment })),
      earlier,
      later: episode.events.length - earlier - shown.length,
    };
  });
}
