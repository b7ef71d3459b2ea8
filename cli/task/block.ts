import type { Command } from 'commander';
import { PantryError } from '@/lib/base/errors';
import { acceptChange, checksToAccept } from '@/lib/tasks/close/accept';
import { reopenTask } from '@/lib/tasks/close/reopen';
import { FAILURE_CLASSES } from '@/lib/tasks/contract/facts';
import { enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { progressOf } from '@/lib/tasks/state/progress';
import { blockTask } from '@/lib/tasks/verify/block';
import { confirm } from '../confirm';
import { print, printable } from '../output';
import { bullets, section } from './describe';
import { taskMeant, taskWaiting, type VerbOptions, verb } from './verb';

export function defineBlock(task: Command): void {
  verb(task, 'block', 'Stop the task, and leave it for the owner')
    .requiredOption('--class <class>', `the kind of failure: ${FAILURE_CLASSES.join(', ')}`)
    .requiredOption('--evidence <text>', 'the error, or what you saw, that stops the work')
    .action(async (options: VerbOptions & { class: string; evidence: string }) => {
      const block = await blockTask(taskMeant(options), options);
      print(options, { status: 'BLOCKED', ...block }, () => [
        printable(`BLOCKED (${block.class}): ${block.evidence}`),
        'The task waits for the owner, who lifts that with: pantry-signals task reopen',
      ]);
    });
}

export function defineReopen(task: Command): void {
  verb(task, 'reopen', 'Lift a block, and start the counts of failures and sessions again')
    .option('--reason <text>', 'what has changed')
    .action(async (options: VerbOptions & { reason?: string }) => {
      const open = taskWaiting(options, (each) => progressOf(each).block !== null);
      const { session, task: reopened } = await reopenTask(open, options.reason);
      print(options, { session, reopened: true }, () => printable(`Reopened: ${reopened.contract.goal}`));
    });
}

export function defineAccept(task: Command): void {
  verb(task, 'accept', 'As the owner, accept that a check was changed or removed after it failed')
    .option('--yes', 'accept without asking')
    .action(async (options: VerbOptions & { yes?: boolean }) => {
      const open = taskWaiting(options, (each) => progressOf(each).dropped.length > 0);
      const dropped = checksToAccept(open).map(({ command }) => command);
      if (enclosingHarnesses(open.pantry).length > 0) {
        throw new PantryError(
          'refused',
          "This is an agent's shell, and only the owner can accept a changed check: in a terminal of their own, or on the dashboard's Tasks page.",
        );
      }
      const { goal, checks } = open.task.contract;
      const preview = [
        printable(goal),
        ...section('Failed, and no longer in the contract', bullets(dropped)),
        ...section('The checks now', checks.length > 0 ? bullets(checks) : ['None.']),
        '',
      ];
      if (!options.json) console.log(preview.join('\n'));
      if (!(await confirm('Accept this change?', options))) {
        throw new PantryError('refused', 'Nothing was accepted. Add --yes to accept without being asked.');
      }
      acceptChange(open);
      print(options, { accepted: dropped }, () => 'Accepted.');
    });
}
