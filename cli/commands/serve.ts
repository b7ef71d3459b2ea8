import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_PORT } from '../serve/listen';
import type { ServeOptions } from '../serve/serve';

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a number from 0 to ${HIGHEST_PORT}.`);
}

export function define(command: Command): void {
  command
    .option('--port <number>', `the port; 0 takes any free one (default: ${DEFAULT_PORT}, or the next free)`, parsePort)
    .option('--no-open', 'do not open the browser')
    .option('--demo', 'show three made-up months, and touch nothing of yours')
    .addOption(new Option('--harvest-child').hideHelp())
    .addOption(new Option('--refine-child').hideHelp())
    .action(async (options: ServeOptions & { harvestChild?: boolean; refineChild?: boolean }) => {
      if (options.harvestChild) return (await import('../serve/harvest-child')).harvestForServer();
      if (options.refineChild) return (await import('../serve/refine-child')).refineForServer();
      await (await import('../serve/serve')).serve(options);
      // Work that a page began, such as a slow git call, must not hold the process up.
      process.exit();
    });
}
