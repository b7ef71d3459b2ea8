import { Command, CommanderError } from 'commander';
import { messageOf, PantryError, systemCode } from '@/lib/base/errors';
import { RELEASE } from '@/lib/core/pantry/release';
import { COMMAND_GROUPS } from './command-table';
import { hasPrinted, print, printable } from './output';

const PROGRAM_FLAGS = ['-h', '--help', '-V', '--version'];

function withDefaultCommand(args: string[]): string[] {
  const [first] = args;
  return first === undefined || (first.startsWith('-') && !PROGRAM_FLAGS.includes(first)) ? ['serve', ...args] : args;
}

async function run(args: string[]): Promise<void> {
  const program = new Command('pantry-signals')
    .description('Notices what you keep telling your coding agents, and proposes the skill or rule that ends it.')
    .version(RELEASE)
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [group, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(`${group}:`);
      if (name !== wanted) continue;
      const { define }: { define(command: Command): void } = await import(`./commands/${name}.ts`);
      define(command);
    }
  }
  await program.parseAsync(args, { from: 'user' });
}

/** Says what went wrong, and returns the exit code. */
function reportFailure(error: unknown): number {
  const isCommanders = error instanceof CommanderError;
  if (isCommanders && error.exitCode === 0) return 0;
  // Commander has already printed its own message.
  if (!isCommanders) console.error(printable(messageOf(error)));
  if (process.env.PANTRY_SIGNALS_DEBUG) console.error(error);
  const code = isCommanders ? 'usage' : error instanceof PantryError ? error.code : 'failed';
  if (process.argv.includes('--json') && !hasPrinted())
    print({ json: true }, { error: { code, message: messageOf(error) } }, () => []);
  return code === 'usage' ? 2 : 1;
}

process.stdout.on('error', (error) => {
  // A reader such as `head` has seen enough.
  if (systemCode(error) !== 'EPIPE') throw error;
});

const stalled = () => {
  process.exitCode = reportFailure(new Error('The command stopped before it had finished. Run it again.'));
};

// A top-level await that never ends would exit with no word of why.
process.once('beforeExit', stalled);
run(withDefaultCommand(process.argv.slice(2)))
  .catch((error: unknown) => {
    process.exitCode = reportFailure(error);
  })
  .finally(() => process.off('beforeExit', stalled));
