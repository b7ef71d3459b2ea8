import path from 'node:path';
import type { Db } from '@/db/connection';
import type { Turn } from '@/harvest/grouping';
import { commandKey, type Run, runsIn } from '@/harvest/grouping/commands';
import { groupBy, unique, uniqueBy } from '@/lib/base/collections';

const RECENT_TURNS = 24;
const USUALLY = 0.6;
const MAX_COMMANDS = 8;

const SUCCEEDED_IN_TURN = `
  select subject from events
  where session = :session and harness = :harness and at >= :at and type = 'command' and failed is not 1
    and at < coalesce((select min(at) from prompts where session = :session and harness = :harness and at > :at), 1e18)
  order by at, seq limit 60`;

const FOLDERS_OF_SESSION = 'select checkout, project, cwd from sessions where id = :session and harness = :harness';

function slotFor(value: string): string {
  if (/^["']/.test(value)) return '"<text>"';
  if (/^\d+$/.test(value)) return '<number>';
  if (/^v?\d+(?:\.\d+)+(?:-[\w.]+)?$/.test(value)) return '<version>';
  return /[/.]/.test(value) ? '<path>' : '<value>';
}

/** The words that every run had, with a slot for each that differed. */
function generalised(runs: string[]): string {
  const [first = [], ...others] = runs.map((run): string[] => run.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
  const words = first.flatMap((word, at) => {
    if (others.every((other) => other.includes(word))) return word;
    const name = /^[\w.-]+=/.exec(word)?.[0];
    if (name && others.every((other) => other.some((each) => each.startsWith(name)))) {
      return name + slotFor(word.slice(name.length));
    }
    return word.startsWith('-') || others.some((other) => other.length <= at) ? [] : slotFor(word);
  });
  return words.join(' ');
}

/** A folder as seen from the top of the checkout. Stored commands have home paths masked, so roots match by name. */
function withinProject(folder: string, roots: (string | null)[]): string {
  if (!/^["']?(?:[/~]|\w:)/.test(folder)) return folder === '.' ? '' : folder;
  const parts = folder.replace(/["']/g, '').split(/[/\\]/).filter(Boolean);
  const top = roots.map((root) => parts.indexOf(path.basename(root ?? ''))).find((at) => at >= 0);
  if (top === undefined) return '<path>';
  const inside = parts.slice(top + 1).join('/');
  return inside.includes(' ') ? `"${inside}"` : inside;
}

/** `rm -rf src` means something else in another folder, so the `cd` stays with it. */
function commandLine(runs: Run[]): string {
  const command = generalised(runs.map((run) => run.command));
  const [folder, ...others] = unique(runs.map((run) => run.folder));
  if (others.length > 0) return `cd <path> && ${command}`;
  return folder ? `cd ${folder} && ${command}` : command;
}

/** The commands that succeeded after most of the recent requests, in their usual order. */
export function commandsAfter(db: Db, turns: Turn[]): string[] {
  const query = db.$client.prepare<Pick<Turn, 'session' | 'harness' | 'at'>, string>(SUCCEEDED_IN_TURN).pluck();
  const folders = db.$client.prepare<Pick<Turn, 'session' | 'harness'>, (string | null)[]>(FOLDERS_OF_SESSION).raw();
  const runsAfter = ({ session, harness, at }: Turn) =>
    runsIn(query.all({ session, harness, at })).map(({ command, folder }) => ({
      command,
      folder: folder && withinProject(folder, folders.get({ session, harness }) ?? []),
    }));
  const answers = turns
    .filter((turn) => !turn.logged)
    .slice(-RECENT_TURNS)
    .map(runsAfter)
    .filter((commands) => commands.length > 0);
  const runs = answers.flatMap((commands) =>
    uniqueBy(commands, ({ command }) => commandKey(command)).map((run, place) => ({ ...run, place })),
  );
  return [...groupBy(runs, ({ command }) => commandKey(command)).values()]
    .filter((same) => same.length >= Math.max(2, answers.length * USUALLY))
    .map((same) => ({
      command: commandLine(same),
      place: same.reduce((sum, { place }) => sum + place, 0) / same.length,
    }))
    .sort((a, b) => a.place - b.place)
    .slice(0, MAX_COMMANDS)
    .map(({ command }) => command);
}
