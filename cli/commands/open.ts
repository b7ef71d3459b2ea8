import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { type JsonOption, print, styled } from '../output';
import { findServer } from '../serve/announce';
import { openLoggedIn } from '../serve/browser';
import { loginLink } from '../serve/login';

export function define(command: Command): void {
  command
    .option('--no-open', 'only print the link')
    .option('--json', 'print one JSON value, and open nothing')
    .action(async (options: JsonOption & { open: boolean }) => {
      const pantry = openPantry();
      const server = await findServer(pantry);
      if (!server)
        throw new PantryError('not-found', 'The dashboard is not running. "pantry-signals serve" starts it.');
      const url = loginLink(server.port, server.token);
      print(options, { url }, () => styled('cyan', url));
      if (options.open && !options.json) await openLoggedIn(pantry, url);
    });
}
