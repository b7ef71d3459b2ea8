import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { launchCommand } from '@/lib/signals/prompt/launch';
import { promptFor } from '@/lib/signals/prompt/prompt';
import { requireProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { type JsonOption, print, printable } from '../output';

export function define(command: Command): void {
  command
    .argument('<id>', "the proposal's id")
    .option('--harness <id>', 'print a shell command that starts this harness with the prompt')
    .option('--json', 'print one JSON value')
    .action((id: string, options: JsonOption & { harness?: string }) => {
      const pantry = openPantry();
      const proposal = requireProposal(logDueOutcomes(pantry), id);
      const launch = options.harness === undefined ? null : launchCommand(pantry, proposal, options.harness);
      print(options, { id: proposal.id, prompt: promptFor(pantry, proposal), command: launch }, ({ prompt }) =>
        printable(launch ?? prompt.trimEnd()),
      );
    });
}
