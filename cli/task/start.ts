import type { Command } from 'commander';
import { PantryError } from '@/lib/base/errors';
import { shellWord } from '@/lib/base/shell/quote';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { startBriefedTask } from '@/lib/profile/start';
import { activeSessions, currentSession, enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { manualSession } from '@/lib/tasks/state/sessions';
import { print, printable, styled } from '../output';
import { contractSummary, indented } from './describe';
import { repeated, type VerbOptions, verb, workplace } from './verb';

interface StartOptions extends VerbOptions {
  goal: string;
  type?: string;
  check?: string[];
  criterion?: string[];
  constraint?: string[];
  scope?: string[];
  outOfScope?: string[];
  new?: boolean;
}

function sessionToStartIn(pantry: Pantry, location: Location): string {
  const current = currentSession(pantry, location);
  if (current) return current.session;
  const enclosing = enclosingHarnesses(pantry);
  const active = activeSessions({ pantry, project: location.project }).filter(({ harness }) =>
    enclosing.includes(harness),
  );
  // An agent's plan under any other id would leave its gate shut.
  if (active.length < 2) return manualSession(location);
  const choices = active.map(({ session, harness }) => `  --session ${shellWord(session)}  (${harness})`);
  throw new PantryError('refused', ['Several sessions are open here. Name yours:', ...choices].join('\n'));
}

export function defineStart(task: Command): void {
  verb(task, 'start', "Write the definition of done into the session's plan")
    .requiredOption('--goal <text>', 'what will be true when the work is done')
    .option('--check <command>', 'a command that must exit with 0 (repeatable)', repeated)
    .option('--criterion <text>', 'a condition that no command decides (repeatable)', repeated)
    .option('--constraint <text>', 'something that must hold while working (repeatable)', repeated)
    .option('--scope <path>', 'a path or glob that the work may touch (repeatable)', repeated)
    .option('--out-of-scope <text>', 'a path, glob or topic to leave alone (repeatable)', repeated)
    .option('--type <type>', 'the task type, such as fix, feature, refactor or docs')
    .option('--new', "begin another task, and leave the session's present one unfinished")
    .action(async (options: StartOptions) => {
      const { pantry, location } = workplace();
      const started = await startBriefedTask(pantry, location, {
        session: options.session ?? sessionToStartIn(pantry, location),
        goal: options.goal,
        type: options.type,
        checks: options.check,
        criteria: options.criterion,
        constraints: options.constraint,
        scope: options.scope,
        outOfScope: options.outOfScope,
        isNew: options.new,
      });
      print(options, started, ({ session, plan, contract, warnings, advice }) => [
        printable(`Wrote the definition of done to ${plan}`),
        ...contractSummary(contract).map((line) => indented(line)),
        ...warnings.map((warning) => styled('yellow', warning)),
        contract.checks.length > 0
          ? printable(`When the work is done: pantry-signals task verify --session ${shellWord(session)}`)
          : 'It has no checks, so it will be reported as not verified. Add one with --check.',
        ...advice.map(printable),
      ]);
    });
}
