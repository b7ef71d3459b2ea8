import type { Command } from 'commander';
import { openPantry } from '@/harvest/open-pantry';
import { lastHarvest } from '@/lib/harvest/last';
import { listProposals } from '@/lib/proposals/list';
import { markShown } from '@/lib/proposals/triage';
import { type JsonOption, print } from '../output';
import { describeEmptyInbox, describeProposal } from '../proposals/describe';

export function define(command: Command): void {
  command
    .option('--all', 'include decided proposals')
    .option('--json', 'print one JSON value, with all the evidence')
    .action((options: JsonOption & { all?: boolean }) => {
      const pantry = openPantry();
      const proposals = listProposals(pantry, options).map((proposal) => ({ ...proposal, effect: null }));
      if (!options.json)
        markShown(
          pantry,
          proposals.filter(({ snoozedUntil }) => !snoozedUntil),
        );
      print(options, proposals, () =>
        proposals.length === 0
          ? describeEmptyInbox(lastHarvest(pantry))
          : [
              ...proposals.flatMap(describeProposal),
              'Next: pantry-signals apply <id>, prompt <id>, or verdict <id> accept|reject',
            ],
      );
    });
}
