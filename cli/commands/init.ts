import path from 'node:path';
import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { groupBy } from '@/lib/base/collections';
import { PantryError } from '@/lib/base/errors';
import { isOnPath } from '@/lib/base/on-path';
import { counted } from '@/lib/base/wording/counts';
import { launcherFile } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { hasHooks } from '@/lib/harness/harness';
import { type Choices, type ConnectionPlan, connect, planConnection } from '@/lib/setup/connect/connect';
import { pendingSteps } from '@/lib/setup/connect/pending';
import { confirm } from '../confirm';
import { describeChanges, notConfirmed, shortPath, showChanges } from '../connect/describe';
import { type JsonOption, print, printable, styled } from '../output';

interface Options extends JsonOption, Omit<Choices, 'harnesses'> {
  harness?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

function commaList(value: string, earlier: string[] = []): string[] {
  const ids = value.split(/[\s,]+/).filter(Boolean);
  if (ids.length === 0) throw new PantryError('usage', '--harness needs at least one harness id.');
  return [...earlier, ...ids];
}

function nameOf({ harnesses }: Pantry, id: string): string {
  return harnesses.find((harness) => harness.id === id)?.name ?? id;
}

function summary(pantry: Pantry, { connection }: ConnectionPlan): string {
  const names = new Intl.ListFormat('en-GB').format(connection.harnesses.map((id) => nameOf(pantry, id)));
  const record = connection.private ? 'kept out of git' : 'in the project, for you to commit';
  const isHooked = pantry.harnesses.some((one) => hasHooks(one) && connection.harnesses.includes(one.id));
  const gate = isHooked ? `The gate is ${connection.gate ? 'on' : 'off'}` : 'Without hooks there is no gate';
  return `${names}. ${gate}, and the record is ${record}.`;
}

/** Each line once, under the first file that has it. */
function describeShared(pantry: Pantry, { project, shared }: ConnectionPlan): string[] {
  const seen = new Set<string>();
  const listed = shared.flatMap(({ file, lines }) => {
    const fresh = lines.filter((line) => !seen.has(line) && seen.add(line));
    return fresh.length === 0 ? [] : [shortPath(pantry, project, file), ...fresh.map((line) => `    ${line}`)];
  });
  const heading = `\nGit will see these lines, in ${counted(shared.length, 'file')}. They quote what you typed:`;
  return listed.length === 0 ? [] : [styled('yellow', heading), ...listed.map((line) => printable(`  ${line}`))];
}

/** By folder, since each session has a file. */
function describeMoves(pantry: Pantry, { project, moves }: ConnectionPlan): string[] {
  const folderOf = (file: string) => shortPath(pantry, project, path.dirname(file));
  const routes = [...groupBy(moves, ({ from, to }) => `${folderOf(from)} → ${folderOf(to)}`)];
  const lines = routes.map(([route, { length }]) => printable(`  ${route} (${counted(length, 'file')})`));
  return lines.length === 0 ? [] : ['', 'The record of signals and proposals moves:', ...lines];
}

function preview(pantry: Pantry, plan: ConnectionPlan): string[] {
  const { project, changes, connection } = plan;
  return [
    ...describeChanges(pantry, project, showChanges(pantry, project, changes)),
    ...describeMoves(pantry, plan),
    ...describeShared(pantry, plan),
    '',
    `This connects ${printable(project)} to ${summary(pantry, plan)}`,
    ...(connection.aside
      ? [
          'Git already tracks some of the record. Those files stay as they are, and new text goes in .private beside them.',
        ]
      : []),
    ...(connection.card ? [styled('dim', 'The operating card is optional: --no-card leaves it out.')] : []),
  ];
}

function notOnPath({ home }: Pantry): string {
  return `Your agent is told to run "pantry-signals", which is not on the PATH. Install it globally, or add ${path.dirname(launcherFile(home))} to the PATH.`;
}

async function run(options: Options): Promise<void> {
  const pantry = openPantry();
  const location = locateWorkplace(process.cwd());
  const choices = { ...options, harnesses: options.harness };
  const plan = await planConnection(pantry, location, choices);
  const isNeeded = plan.changes.length + plan.moves.length > 0;
  if (isNeeded && !options.json) console.log(preview(pantry, plan).join('\n'));

  const applied = isNeeded && !options.dryRun && (await confirm('Make these changes?', options));
  // With nothing to change it still runs, to mend what a diff cannot show, such as the launcher's mode.
  const result = applied || !(isNeeded || options.dryRun) ? await connect(pantry, location, choices) : plan;
  const isConnected = applied || !isNeeded;
  const { project, moves, shared, connection } = result;
  const pending = isConnected ? await pendingSteps(pantry, location, connection.harnesses) : [];
  const { harnesses, gate, private: isPrivate } = connection;
  const changes = showChanges(pantry, project, result.changes);
  if (isConnected || options.dryRun || options.json) {
    print(options, { project, harnesses, gate, private: isPrivate, applied, changes, moves, shared, pending }, () => {
      if (!isConnected) return 'This was a dry run. Nothing was changed.';
      return [
        applied
          ? styled('green', '\nConnected. Sessions started from now on use it.')
          : `Nothing to change: already connected to ${summary(pantry, result)}`,
        ...pending.map(({ harness, what, fix }) => styled('yellow', `${nameOf(pantry, harness)}: ${what} ${fix}`)),
        ...(isOnPath(pantry, 'pantry-signals') ? [] : [styled('yellow', printable(notOnPath(pantry)))]),
        '"pantry-signals doctor" checks the wiring.',
      ];
    });
  }
  if (!isConnected && !options.dryRun) throw notConfirmed();
}

export function define(command: Command): void {
  command
    .option('--harness <ids>', 'the harnesses to connect, separated by commas (default: those in use)', commaList)
    .option('--gate', 'turn the definition-of-done gate back on')
    .option('--no-gate', 'leave out the definition-of-done gate')
    .option('--private', 'keep the record out of git (the default), and add nothing else that git sees')
    .option('--no-private', 'let git see the record, after showing the lines that it would share')
    .option('--card', "add the operating card to the project's rules (default, unless --private)")
    .option('--no-card', 'leave out the operating card')
    .option('--dry-run', 'show the changes, and make none')
    .option('-y, --yes', 'make the changes without asking')
    .option('--json', 'print one JSON value')
    .action(run);
}
