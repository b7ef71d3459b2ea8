import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { disconnect, planDisconnection } from '@/lib/setup/connect/disconnect';
import { confirm } from '../confirm';
import { describeChanges, notConfirmed, showChanges } from '../connect/describe';
import { type JsonOption, print, printable } from '../output';

async function run(options: JsonOption & { dryRun?: boolean; yes?: boolean }): Promise<void> {
  const pantry = openPantry();
  const location = locateWorkplace(process.cwd());
  const { project, changes: planned, keptFor } = await planDisconnection(pantry, location);
  const changes = showChanges(pantry, project, planned);
  const isNeeded = changes.length > 0;
  if (isNeeded && !options.json) console.log([...describeChanges(pantry, project, changes), ''].join('\n'));

  const applied = isNeeded && !options.dryRun && (await confirm('Disconnect this project?', options));
  if (applied) await disconnect(pantry, location);
  const isDeclined = isNeeded && !applied && !options.dryRun;
  if (!isDeclined || options.json) {
    print(options, { project, applied, changes, keptFor }, () => {
      if (!isNeeded) return printable(`Nothing to change: ${project} is not connected.`);
      if (!applied) return 'This was a dry run. Nothing was changed.';
      const kept = keptFor.length > 0 ? [printable(`User-wide entries stay, for ${keptFor.join(', ')}.`)] : [];
      return ['Disconnected. Lessons, applied changes and the record stay in the project.', ...kept];
    });
  }
  if (isDeclined) throw notConfirmed();
}

export function define(command: Command): void {
  command
    .option('--dry-run', 'show the changes, and make none')
    .option('-y, --yes', 'make the changes without asking')
    .option('--json', 'print one JSON value')
    .action(run);
}
