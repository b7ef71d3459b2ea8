import type { Db } from '@/db/connection';
import { groupBy } from '@/lib/collections/collections';
import { commandKey, simpleCommands } from './commands';
import type { Turn } from './sighting';

const RECENT_TURNS = 24;
const USUALLY = 0.6;
const MAX_COMMANDS = 8;

const SUCCEEDED_IN_TURN = `
  select subject from events
  where session = :session and harness = :harness and at >= :at and type = 'command' and failed is not 1
    and at < coalesce((select min(at) from prompts where session = :session and harness = :harness and at > :at), 1e18)
  order by at, seq limit 60`;

/** The words that every run had, with a slot for each that differed. */
function generalised(runs: string[]): string {
  const [first = [], ...others] = runs.map((run): string[] => run.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
  const words = first.flatMap((word, at) => {
    if (others.every((other) => other.includes(word))) return word;
    if (word.startsWith('-') || others.some((other) => other.length <= at)) return [];
    if (/^["']/.test(word)) return '"<text>"';
    if (/^\d+$/.test(word)) return '<number>';
    return /[/.]/.test(word) ? '<path>' : '<value>';
  });
  return words.join(' ');
}

/** The commands that succeeded after most of the recent requests, in their usual order. */
export function commandsAfter(db: Db, turns: Turn[]): string[] {
  const query = db.$client.prepare<Pick<Turn, 'session' | 'harness' | 'at'>, string>(SUCCEEDED_IN_TURN).pluck();
  const answers = turns
    .filter((turn) => !turn.logged)
    .slice(-RECENT_TURNS)
    .map(({ session, harness, at }) => query.all({ session, harness, at }).flatMap(simpleCommands))
    .filter((commands) => commands.length > 0);
  const runs = answers.flatMap((commands) =>
    [...groupBy(commands, commandKey)].map(([key, [command = '']], place) => ({ key, command, place })),
  );
  return [...groupBy(runs, ({ key }) => key).values()]
    .filter((same) => same.length >= Math.max(2, answers.length * USUALLY))
    .map((same) => ({
      command: generalised(same.map(({ command }) => command)),
      place: same.reduce((sum, { place }) => sum + place, 0) / same.length,
    }))
    .sort((a, b) => a.place - b.place)
    .slice(0, MAX_COMMANDS)
    .map(({ command }) => command);
}
