import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { projectNamer } from '@/lib/history/sessions/names';
import { effectsOf } from '@/lib/scores/effect/effect';
import { requireProposal } from '@/lib/signals/proposals/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { markShown } from '@/lib/signals/proposals/triage';
import { type JsonOption, print } from '../output';
import { describeInFull } from '../proposals/describe';

export function define(command: Command): void {
  command
    .argument('<id>', "the proposal's id")
    .option('--json', 'print one JSON value')
    .action((id: string, options: JsonOption) => {
      const pantry = openPantry();
      const board = logDueOutcomes(pantry);
      const proposal = requireProposal(board, id);
      const effect = effectsOf(pantry, { ...board, proposals: [proposal] }).get(proposal.id) ?? null;
      if (!options.json && !proposal.snoozedUntil) markShown(pantry, [proposal]);
      print(options, { ...proposal, effect }, (shown) => describeInFull(shown, projectNamer(pantry)));
    });
}
