import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError, type Problem } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { addItem, type ListedItem, listedItem, readBacklogs, requireItem } from '@/lib/runs/backlog/backlog';
import { approve } from '@/lib/runs/state/approvals';
import type { Item } from '@/lib/runs/state/backlog-file';
import { loadRuns } from '@/lib/runs/state/store';
import { enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { agreesTo } from '../confirm';
import { print, printable, styled, warnOf } from '../output';
import { CHECK_FLAG, folderMeant, PROJECT_FLAG, type ProjectOptions, projectsMeant, SCOPE_FLAG } from '../runs/options';
import { table } from '../table';

interface Options extends ProjectOptions {
  goal: string;
  check?: string[];
  scope?: string[];
  type?: string;
  yes?: boolean;
}

const shown = (pantry: Pantry, item: Item) => listedItem(pantry, item, loadRuns(pantry, item.project, []));

function describeList(items: ListedItem[]): string[] {
  if (items.length === 0) return ['The backlog is empty. Add to it: pantry-signals backlog add --goal "…" --check "…"'];
  const rows = items.map(({ id, status, approved, attempts, goal }) => {
    return [id, status === 'ready' && !approved ? 'ready, not approved' : status, String(attempts), oneLine(goal)];
  });
  const files = new Set(items.map(({ file }) => styled('dim', `Edit it in ${file}`)));
  return [...table(['Item', 'Status', 'Attempts', 'Goal'], rows), ...files];
}

function list(options: Options): void {
  const pantry = openPantry();
  const problems: Problem[] = [];
  const { items, runsOf } = readBacklogs(pantry, projectsMeant(pantry, options).shown, problems);
  warnOf(problems);
  if (problems.length > 0) process.exitCode = 1;
  const listed = items.map((item) => listedItem(pantry, item, runsOf(item)));
  print(options, listed, () => (listed.length === 0 && problems.length > 0 ? [] : describeList(listed)));
}

async function add(options: Options): Promise<void> {
  const pantry = openPantry();
  const { goal, type, scope, check: checks } = options;
  const item = await addItem(pantry, folderMeant(pantry, options), { goal, type, scope, checks });
  // What the owner types is approved by that. What an agent types is not.
  if (enclosingHarnesses(pantry).length === 0) approve(pantry, item);
  print(options, shown(pantry, item), ({ id, approved, checks }) => [
    `Added ${id}. Start it: pantry-signals run ${id}`,
    ...(approved ? [] : [`"beat" leaves it until the owner runs: pantry-signals backlog approve ${id}`]),
    ...(checks.length > 0 ? [] : ['It has no check, so its change cannot land.']),
  ]);
}

async function approveItem(id: string, options: Options): Promise<void> {
  const pantry = openPantry();
  if (enclosingHarnesses(pantry).length > 0)
    throw new PantryError(
      'refused',
      "This is an agent's shell, and only the owner can approve an item: in a terminal of their own.",
    );
  const item = requireItem(pantry, projectsMeant(pantry, options).searched, id);
  const { goal, checks, scope } = item.contract;
  const lines = [goal, ...checks.map((check) => `  Check: ${check}`), `  Scope: ${scope.join(', ') || 'any file'}`];
  const question = 'May "beat" work this, and run those commands as you?';
  const isAgreed = await agreesTo([printable(lines.join('\n'))], question, options);
  if (isAgreed) approve(pantry, item);
  print(options, shown(pantry, item), () =>
    isAgreed ? 'Approved.' : 'Nothing was approved. Add --yes to approve it.',
  );
}

export function define(backlog: Command): void {
  backlog
    .option(...PROJECT_FLAG)
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .action(list);
  backlog
    .command('add')
    .description('Add an item')
    .requiredOption('--goal <text>', 'what will be true when it is done')
    .option(...CHECK_FLAG)
    .option(...SCOPE_FLAG)
    .option('--type <type>', 'such as fix or docs, for the routing table')
    .action((_, command: Command) => add(command.optsWithGlobals()));
  backlog
    .command('approve <id>')
    .description('Let "beat" run an item as it now reads')
    .option('--yes', 'approve without asking')
    .action((id: string, _, command: Command) => approveItem(id, command.optsWithGlobals()));
}
