import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { lastHarvest } from '@/lib/history/last-harvest';
import { projectNamer } from '@/lib/history/sessions/names';
import { effectsOf } from '@/lib/scores/effect/effect';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { isUndecided } from '@/lib/signals/proposals/proposal';
import { markShown } from '@/lib/signals/proposals/triage';
import { type JsonOption, print, warnOf } from '../output';
import { describeEmptyInbox, describeProposal } from '../proposals/describe';

export function define(command: Command): void {
  command
    .option('--all', 'include decided proposals')
    .option('--json', 'print one JSON value, with all the evidence')
    .action((options: JsonOption & { all?: boolean }) => {
      const pantry = openPantry();
      const board = logDueOutcomes(pantry);
      warnOf(board.problems);
      const effects = options.all ? effectsOf(pantry, board) : undefined;
      const listed = board.proposals.filter((proposal) => options.all || isUndecided(proposal));
      const proposals = listed.map((proposal) => ({ ...proposal, effect: effects?.get(proposal.id) ?? null }));
      if (!options.json)
        markShown(
          pantry,
          proposals.filter(({ snoozedUntil }) => !snoozedUntil),
        );
      const nameOf = projectNamer(pantry);
      print(options, proposals, () =>
        proposals.length === 0
          ? describeEmptyInbox(lastHarvest(pantry))
          : [
              ...proposals.flatMap((proposal) => describeProposal(proposal, nameOf)),
              'Next: pantry-signals apply <id>, prompt <id>, or verdict <id> accept|reject',
            ],
      );
    });
}
