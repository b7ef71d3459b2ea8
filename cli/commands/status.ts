import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf } from '@/lib/base/errors';
import { formatStatus, readStatus, type Status } from '@/lib/scores/status/line';
import { refreshStatus } from '@/lib/scores/status/refresh';
import { syncLedgers } from '@/lib/signals/ledger/sync';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { type JsonOption, print, printable } from '../output';

function currentStatus(): Status {
  try {
    const pantry = openPantry();
    syncLedgers(pantry);
    return readStatus(pantry, refreshStatus(pantry, logDueOutcomes(pantry)));
  } catch (error) {
    console.error(printable(messageOf(error)));
    process.exitCode = 1;
    return { open: null, loggedThisWeek: null, url: null };
  }
}

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action((options: JsonOption) => {
    print(options, currentStatus(), formatStatus);
  });
}
