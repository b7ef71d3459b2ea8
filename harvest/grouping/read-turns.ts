import type { Clause } from '@/harvest/text/clauses';
import type { AgentEvent, SessionLog } from '@/harvest/text/session-log';
import { tellingKeys } from './commands';
import type { Turn } from './typed-clause';

export interface ReadTurn extends Pick<Turn, 'id' | 'harness' | 'at' | 'isCorrection' | 'commands'> {
  clauses: Clause[];
}

/** A turn with more telling commands than this was an exploration. */
const MAX_COMMANDS = 5;

function commandsOf(events: AgentEvent[]): string {
  // Commands that come with edits belong to the work on those files, not to the request's wording.
  if (events.some(({ type }) => type === 'edit')) return '';
  const keys: string[] = [];
  for (const { type, subject } of events) if (type === 'command') keys.push(...tellingKeys(subject));
  if (keys.length < 2) return keys[0] ?? '';
  const different = new Set(keys);
  return different.size > MAX_COMMANDS ? '' : [...different].sort().join('\n');
}

function stopsAgent({ type, by }: AgentEvent): boolean {
  return type === 'interrupt' || (type === 'denial' && by === 'owner');
}

/** The prompts of a session that say anything, with what came before and after each. */
export function turnsIn({ prompts, events }: SessionLog): ReadTurn[] {
  let next = 0;
  const eventsUntil = (time: number) => {
    const from = next;
    while (next < events.length && (events[next]?.at ?? time) < time) next++;
    return events.slice(from, next);
  };
  const turns: ReadTurn[] = [];
  let latest = eventsUntil(prompts[0]?.at ?? 0).at(-1);
  prompts.forEach(({ id, harness, at, form, clauses }, index) => {
    const after = eventsUntil(prompts.at(index + 1)?.at ?? Number.POSITIVE_INFINITY);
    // A stop that carries this prompt's own time came before it.
    const wasStopped = (latest && stopsAgent(latest)) || after.some((event) => event.at === at && stopsAgent(event));
    latest = after.findLast((event) => event.at > at);
    if (clauses.length === 0) return;
    turns.push({
      id,
      harness,
      at,
      isCorrection: form === 'feedback' || wasStopped,
      commands: commandsOf(after),
      clauses,
    });
  });
  return turns;
}
