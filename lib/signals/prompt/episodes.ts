import { uniqueBy } from '@/lib/base/collections';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { episodeAround, eventsNear } from '@/lib/history/episodes/around';
import { type AgentEvent, troubleIn } from '@/lib/history/episodes/episode';
import type { Proposal } from '../proposals/proposal';

const SIGHTINGS_READ = 20;
const EPISODES_GIVEN = 4;
const COMMANDS_GIVEN = 8;
const MAX_CHARS = 240;

export interface SightedEpisode {
  /** The commands and refusals near the sighting, oldest first. */
  events: AgentEvent[];
  /** The failure or refusal that the sighting is, unless it is something typed. */
  trouble?: AgentEvent;
}

const wentWrong = ({ type, failed }: AgentEvent) => type === 'denial' || failed === true;
const cut = (text: string) => (text.length > MAX_CHARS ? `${[...text].slice(0, MAX_CHARS - 1).join('')}…` : text);

/** What the agent ran at a proposal's latest sightings, newest first. */
export function sightedEpisodes(pantry: Pantry, { evidence, editedByHand }: Proposal): SightedEpisode[] {
  // A word that the owner took out of the quotes would come back in the commands.
  if (editedByHand?.includes('quotes')) return [];
  const quotable = evidence.filter(({ quote }) => quote !== '');
  return quotable
    .slice(-SIGHTINGS_READ)
    .reverse()
    .flatMap((sighting) => {
      const at = Date.parse(sighting.at);
      const episode = episodeAround(openIndex(pantry), { ...sighting, at });
      const ran = episode?.events.filter(({ type }) => type === 'command' || type === 'denial') ?? [];
      if (!episode || ran.length === 0) return [];
      const events = eventsNear({ ...episode, events: ran }, at, COMMANDS_GIVEN);
      return { events, trouble: ran.find((event) => event.at === at && wentWrong(event)) };
    });
}

/** A few episodes that differ, those with a failure before the rest. One JSON line for each command. */
export function episodeLines(episodes: readonly SightedEpisode[]): string[] {
  const distinct = uniqueBy(episodes, ({ events }) => events.map(({ subject }) => subject).join('\n'));
  const hasFailure = ({ events }: SightedEpisode) => Number(events.some(wentWrong));
  return distinct
    .sort((a, b) => hasFailure(b) - hasFailure(a))
    .slice(0, EPISODES_GIVEN)
    .flatMap(({ events }, place) =>
      events.map((event) =>
        JSON.stringify({
          episode: place + 1,
          ran: cut(event.subject),
          ...(wentWrong(event) && { [event.type === 'denial' ? 'refused' : 'failed']: cut(troubleIn(event)) }),
        }),
      ),
    );
}
