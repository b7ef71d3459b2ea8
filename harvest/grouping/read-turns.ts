import type { Clause } from '@/harvest/text/clauses';
import type { AgentEvent, SessionLog } from '@/harvest/text/session-log';
import { episodesIn, failuresIn, minutesOf } from '@/lib/history/episodes/episode';
import type { Turn } from './typed-clause';

export interface ReadTurn extends Pick<Turn, 'id' | 'harness' | 'at' | 'isCorrection' | 'failures' | 'seconds'> {
  /** What its clauses were read from. */
  source: string;
  clauses: Clause[];
}

function stopsAgent({ type, by }: AgentEvent): boolean {
  return type === 'interrupt' || (type === 'denial' && by === 'owner');
}

/** The prompts of a session that say anything, and whether each came after a stop. */
export function turnsIn({ prompts, events }: SessionLog): ReadTurn[] {
  const turns: ReadTurn[] = [];
  let latest = events.findLast(({ at }) => at < (prompts[0]?.at ?? 0));
  for (const episode of episodesIn(prompts, events)) {
    const { id, harness, at, form, text, clauses } = episode.prompt;
    const after = episode.events;
    // A stop that carries this prompt's own time came before it.
    const wasStopped = (latest && stopsAgent(latest)) || after.some((event) => event.at === at && stopsAgent(event));
    latest = after.findLast((event) => event.at > at);
    if (clauses.length === 0) continue;
    const spent = { failures: failuresIn(episode).length, seconds: Math.round(minutesOf(episode) * 60) };
    turns.push({ ...spent, id, harness, at, isCorrection: form === 'feedback' || wasStopped, source: text, clauses });
  }
  return turns;
}
