import { type Command, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { locateProject } from '@/lib/core/projects/locate';
import { setApproval } from '@/lib/tidy/commands';
import { readHistory } from '@/lib/tidy/history';
import { restoreBranch } from '@/lib/tidy/restore';
import { print, printable } from '../output';
import { describeHistory } from '../tidy/describe';
import { type RunOptions, runTidy } from '../tidy/run';

interface Options extends RunOptions {
  revoke?: string[];
  history?: boolean;
  restore?: string;
}

function idList(text: string, earlier: string[] = []): string[] {
  const ids = text.split(/[\s,]+/).filter((id) => id !== '');
  if (ids.length === 0) throw new PantryError('usage', 'Give at least one id. `tidy --dry-run` lists them.');
  return [...earlier, ...ids];
}

/** An empty list has to be asked for by name: an empty argument is more likely a script's mistake. */
function tickList(text: string, earlier: string[] = []): string[] {
  return text === 'none' ? earlier : idList(text, earlier);
}

/** A flag that does something else in place of a run. */
function alone(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const others = ['dryRun', 'remote', 'only', 'approve', 'revoke', 'history', 'restore'];
  return option.conflicts(others.filter((name) => name !== option.attributeName()));
}

async function act(options: Options): Promise<void> {
  const pantry = openPantry();
  const { project } = locateProject(process.cwd());
  if (options.history) {
    const { runs, problems } = readHistory(pantry);
    for (const { path, reason } of problems) console.error(printable(`${path}: ${reason}`));
    print(
      options,
      runs.filter((run) => run.project === project),
      describeHistory,
    );
  } else if (options.restore !== undefined) {
    const restored = await restoreBranch(pantry, project, options.restore);
    print(options, restored, ({ name, commit }) => printable(`Restored ${name} at ${commit}.`));
  } else if (options.revoke) {
    setApproval(pantry, project, options.revoke, false);
    print(options, { revoked: options.revoke }, () => 'It will not run until it is approved again.');
  } else {
    if (options.approve) setApproval(pantry, project, options.approve, true);
    await runTidy(pantry, options);
  }
}

export function define(command: Command): void {
  command
    .option('--dry-run', 'only list: regenerate nothing and delete nothing')
    .option('--yes', 'delete the ticked items without asking; it approves no command')
    .option('--remote', 'tick the finished remote branches too')
    .option('--only <id,id>', 'tick exactly these items and commands, or "none"', tickList)
    .addOption(
      new Option('--approve <id,id>', 'approve the exact text of these commands, on this machine')
        .argParser(idList)
        .conflicts('dryRun'),
    )
    .addOption(alone('--revoke <id,id>', 'withdraw the approval of these commands').argParser(idList))
    .addOption(alone('--history', "list this project's past runs"))
    .addOption(alone('--restore <id or name>', 'bring back a deleted branch, local or remote'))
    .option('--json', 'print one JSON value')
    .action(act);
}
