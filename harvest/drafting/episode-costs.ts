import type { SessionLog } from '@/harvest/text/session-log';
import { episodesIn, failuresIn, minutesOf } from '@/lib/history/episodes/episode';

export type EpisodeCost = [prompt: string, failures: number, seconds: number];

function costsIn({ prompts, events }: SessionLog): EpisodeCost[] {
  return episodesIn(prompts, events)
    .filter((episode) => episode.events.length > 0)
    .map((episode) => [episode.prompt.id, failuresIn(episode).length, Math.round(minutesOf(episode) * 60)]);
}

/** What the agent spent on each prompt. */
export const episodeCostsAnalysis = { name: 'episode-costs', findIn: costsIn };
