import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { isPartlyRead, lastHarvest } from '@/lib/history/last-harvest';
import { projectNamer } from '@/lib/history/sessions/names';
import { effectsOf } from '@/lib/scores/effect/effect';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { isUndecided, type Proposal } from '@/lib/signals/proposals/proposal';
import { markShown } from '@/lib/signals/proposals/triage';
import { type JsonOption, print, warnOf } from '../output';
import { awaitsRefine, describeEmptyInbox, describeProposal } from '../proposals/describe';

/** Two lines each, which with the footer fit a terminal of 24. */
const SCREENFUL = 10;
const PARTLY_READ = 'These are from your newest sessions alone. To read the rest: pantry-signals harvest';
const THIN_DRAFTS = 'A thin draft only restates its title. To improve it: pantry-signals refine';

export function define(command: Command): void {
  command
    .option('--all', 'list every proposal, decided ones too')
    .option('--json', 'print one JSON value, with all the evidence')
    .action((options: JsonOption & { all?: boolean }) => {
      const pantry = openPantry();
      const board = logDueOutcomes(pantry);
      warnOf(board.problems);
      const effects = options.all ? effectsOf(pantry, board) : undefined;
      const listed = board.proposals.filter((proposal) => options.all || isUndecided(proposal));
      const proposals = listed.map((proposal) => ({ ...proposal, effect: effects?.get(proposal.id) ?? null }));
      // What waits in the queue or is snoozed has no call on the screen before what is open.
      const isDue = ({ status, snoozedUntil }: Proposal) => status === 'open' && !snoozedUntil;
      const dueFirst = proposals.toSorted((a, b) => Number(isDue(b)) - Number(isDue(a)));
      const shown = options.all ? dueFirst : dueFirst.slice(0, SCREENFUL);
      if (!options.json) markShown(pantry, shown.filter(isDue));
      const nameOf = projectNamer(pantry);
      const more = proposals.length - shown.length;
      print(options, proposals, () =>
        proposals.length === 0
          ? describeEmptyInbox(lastHarvest(pantry))
          : [
              ...shown.flatMap((proposal) => describeProposal(proposal, nameOf)),
              more > 0 ? `${more} more: pantry-signals proposals --all` : '',
              ...(isPartlyRead(pantry) ? [PARTLY_READ] : []),
              ...(shown.some(awaitsRefine) ? [THIN_DRAFTS] : []),
              'Next: pantry-signals show <id>, apply <id>, or verdict <id> accept|reject',
            ],
      );
    });
}
