import path from 'node:path';
import type { Db } from '@/db/connection';
import type { Turn } from '@/harvest/grouping';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { type Run, runsIn } from '@/lib/base/shell/runs';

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
function generalised([first = [], ...others]: string[][]): string {
  const words = first.flatMap((word, at) => {
    if (others.every((other) => other.includes(word))) return word;
    const name = /^(?:[\w.-]+=|\d?>>?|<(?!<))/.exec(word)?.[0];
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

const endOf = (heredocs: string) => heredocs.slice(heredocs.lastIndexOf('\n'));

/** What only one run had is never given as the way to do it, except in a block, which has no words to compare. */
function commandOf(runs: Run[]): string {
  // A here-document's end marker must be the one that its command names.
  const byMarker = [...groupBy(runs, (run) => endOf(run.heredocs)).values()];
  const alike = byMarker.reduce((most, same) => (same.length > most.length ? same : most));
  if (alike.length === 1) return generalised(runs.map(({ words }) => words.filter((word) => !word.startsWith('<<'))));
  const { text, heredocs, isBlock } = alike.at(-1) as Run;
  const command =
    isBlock || alike.every((run) => run.text === text) ? text : generalised(alike.map((run) => run.words));
  return command + (alike.every((run) => run.heredocs === heredocs) ? heredocs : `\n<text>${endOf(heredocs)}`);
}

/** `rm -rf src` means something else in another folder, so the `cd` stays with it. */
function commandLine(runs: Run[]): string {
  const latest = runs.at(-1) as Run;
  const command = commandOf(runs);
  const folder = runs.every((run) => run.folder === latest.folder) ? latest.folder : '<path>';
  if (!folder) return command;
  return latest.inSubshell
    ? `(cd ${folder} && ${command}${command.includes('\n') ? '\n' : ''})`
    : `cd ${folder} && ${command}`;
}

/** The commands that succeeded after most of the recent requests, in their usual order. */
export function commandsAfter(db: Db, turns: Turn[]): string[] {
  const query = db.$client.prepare<Pick<Turn, 'session' | 'harness' | 'at'>, string>(SUCCEEDED_IN_TURN).pluck();
  const folders = db.$client.prepare<Pick<Turn, 'session' | 'harness'>, (string | null)[]>(FOLDERS_OF_SESSION).raw();
  const runsAfter = ({ session, harness, at }: Turn) =>
    runsIn(query.all({ session, harness, at })).map(({ folder, ...run }) => ({
      ...run,
      folder: folder && withinProject(folder, folders.get({ session, harness }) ?? []),
    }));
  const answers = turns
    .filter((turn) => !turn.logged)
    .slice(-RECENT_TURNS)
    .map(runsAfter)
    .filter((commands) => commands.length > 0);
  const runs = answers.flatMap((commands) =>
    uniqueBy(commands, ({ key }) => key).map((run, place) => ({ ...run, place })),
  );
  return [...groupBy(runs, ({ key }) => key).values()]
    .filter((same) => same.length >= Math.max(2, answers.length * USUALLY))
    .map((same) => ({
      command: commandLine(same),
      place: same.reduce((sum, { place }) => sum + place, 0) / same.length,
    }))
    .sort((a, b) => a.place - b.place)
    .slice(0, MAX_COMMANDS)
    .map(({ command }) => command);
}
