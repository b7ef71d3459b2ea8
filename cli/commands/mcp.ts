import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { type Command, Option } from 'commander';
import { harnesses } from '@/adapters';
import { createServer } from '../mcp/server';

export function define(command: Command): void {
  const harness = new Option('--harness <id>', 'the harness that calls (default: told by its name when it connects)');
  command.addOption(harness.choices(harnesses.map(({ id }) => id))).action(async (options: { harness?: string }) => {
    await createServer(options.harness).connect(new StdioServerTransport());
  });
}
