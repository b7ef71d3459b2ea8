import type { Db } from '@/db/connection';
import { type Clause, clausesOf } from '../language/clauses';
import { tellingKeys } from './commands';
import type { Turn } from './sighting';

export interface ReadTurn extends Pick<Turn, 'id' | 'harness' | 'at' | 'isCorrection' | 'commands'> {
  clauses: Clause[];
}

type PromptRow = [id: string, harness: string, at: number, form: string, text: string];
type EventRow = [at: number, type: string, command: string | null, by: string | null];

/** A turn with more telling commands than this was an exploration. */
const MAX_COMMANDS = 5;

function commandsOf(events: EventRow[]): string {
  // Commands that come with edits belong to the work on those files, not to the request's wording.
  if (events.some(([, type]) => type === 'edit')) return '';
  const keys = new Set(events.flatMap(([, , command]) => (command ? tellingKeys(command) : [])));
  return keys.size > MAX_COMMANDS ? '' : [...keys].sort().join('\n');
}

function stopsAgent(event: EventRow | undefined): boolean {
  return event?.[1] === 'interrupt' || (event?.[1] === 'denial' && event[3] === 'owner');
}

/** Returns a function that analyses the prompts of one session, with what came before and after each. */
export function turnReader(db: Db): (session: string) => ReadTurn[] {
  const prompts = db.$client
    .prepare<[string], PromptRow>('select id, harness, at, form, text from prompts where session = ? order by at, seq')
    .raw();
  const events = db.$client
    .prepare<[string], EventRow>(
      `select at, type, case when type = 'command' then subject end, "by"
       from events where session = ? order by at, seq`,
    )
    .raw();

  return (session) => {
    const rows = prompts.all(session);
    const happened = events.all(session);
    let next = 0;
    const eventsUntil = (time: number) => {
      const from = next;
      while ((happened[next]?.[0] ?? Number.POSITIVE_INFINITY) < time) next++;
      return happened.slice(from, next);
    };
    let before = eventsUntil(rows[0]?.[2] ?? 0);
    return rows.flatMap(([id, harness, at, form, text], index) => {
      const isCorrection = form === 'feedback' || stopsAgent(before.at(-1));
      const after = eventsUntil(rows[index + 1]?.[2] ?? Number.POSITIVE_INFINITY);
      // A stop that carries this prompt's own time came before it.
      before = after.filter(([time]) => time > at);
      const clauses = form === 'command' ? [] : clausesOf(text);
      const wasStopped = after.some((event) => event[0] === at && stopsAgent(event));
      if (clauses.length === 0) return [];
      return { id, harness, at, isCorrection: isCorrection || wasStopped, commands: commandsOf(after), clauses };
    });
  };
}
