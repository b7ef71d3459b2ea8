import { Argument, type Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { isAccepted, type Proposal, REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import { snooze } from '@/lib/signals/proposals/triage';
import { decide, undo } from '@/lib/signals/proposals/verdict';
import { type JsonOption, print, printable } from '../output';
import { describeStatus } from '../proposals/describe';

const ACTIONS = ['accept', 'reject', 'snooze', 'undo'] as const;

interface Options extends JsonOption {
  reason?: string;
  title?: string;
  days?: number;
}

function act(id: string, action: (typeof ACTIONS)[number], { reason, title, days }: Options): Proposal {
  if (title !== undefined && action !== 'accept') throw new PantryError('usage', '--title goes with "accept".');
  if (days !== undefined && action !== 'snooze') throw new PantryError('usage', '--days goes with "snooze".');
  const pantry = openPantry();
  if (action === 'undo') return undo(pantry, { id }, { verdictFirst: true });
  if (action === 'snooze') return snooze(pantry, { id }, days);
  return decide(pantry, { id, verdict: action, reason, title });
}

function nextStep(proposal: Proposal): string[] {
  const { id, appliedAt } = proposal;
  if (isAccepted(proposal))
    return appliedAt ? [] : [`No file has changed. Next: pantry-signals apply ${id}, or pantry-signals prompt ${id}`];
  return appliedAt ? [`What was applied is still in place. To remove it: pantry-signals apply ${id} --undo`] : [];
}

export function define(command: Command): void {
  command
    .argument('<id>', "the proposal's id")
    .addArgument(new Argument('<verdict>', 'what to do with it').choices(ACTIONS))
    .option('--reason <text>', `why, in your words or one of: ${Object.keys(REJECTION_REASONS).join(', ')}`)
    .option('--title <text>', 'accept it under a new title, which makes it "edited"')
    .option('--days <count>', 'how long to snooze it (default: 7)', Number)
    .option('--json', 'print the proposal as one JSON value')
    .action((id: string, action: (typeof ACTIONS)[number], options: Options) => {
      print(options, act(id, action, options), (proposal) => [
        printable(`"${proposal.title}" is ${describeStatus(proposal)}.`),
        ...nextStep(proposal),
      ]);
    });
}
