import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { type Claim, identifyCaller, sessionStart } from '@/lib/hooks/caller';
import { reportSignal } from '@/lib/signals/ledger/report-signal';
import { type JsonOption, print, printable } from '../output';

export function define(command: Command): void {
  command
    .argument('<pattern...>', 'what keeps coming up, in one sentence')
    .requiredOption('--kind <kind>', 'the kind of signal, such as routine or loop')
    .option('--session <id>', 'the session (default: the one that this runs in)')
    .option('--harness <id>', 'the harness (default: the one that this runs in)')
    .option('--json', 'print one JSON value')
    .action(async (words: string[], options: JsonOption & Claim & { kind: string }) => {
      const pantry = openPantry();
      const location = locateWorkplace(process.cwd());
      const caller = identifyCaller(pantry, location, options);
      const startedAt = sessionStart(pantry, location, caller.session);
      const input = { ...caller, startedAt, kind: options.kind, pattern: words.join(' '), source: 'cli' } as const;
      const { signal, file } = await reportSignal(pantry, location, input);
      print(options, { ...signal, file }, () =>
        printable(`Logged a ${signal.kind} signal for session ${signal.session}.`),
      );
    });
}
