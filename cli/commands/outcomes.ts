import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { oneLine } from '@/lib/base/files/markdown';
import { localDate } from '@/lib/base/weeks';
import { timeOf } from '@/lib/signals/outcomes/outcome';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { type JsonOption, print, warnOf } from '../output';
import { table } from '../table';

export function define(command: Command): void {
  command.option('--json', "print the log's lines as one JSON array").action((options: JsonOption) => {
    const { outcomes, plans, problems } = logDueOutcomes(openPantry());
    warnOf(problems);
    print(options, outcomes, () => {
      if (outcomes.length === 0)
        return 'The outcome log is empty. A line is added whenever you see or decide a proposal.';
      const titles = new Map(plans.map(({ id, title }) => [id, title]));
      const rows = outcomes.map((line) => {
        const about = line.title ?? titles.get(line.proposal ?? '') ?? '';
        return [
          localDate(timeOf(line)),
          line.event,
          line.proposal ?? line.kind,
          oneLine(line.reason ? `${about} (${line.reason})` : about),
        ];
      });
      return table(['Date', 'Event', 'About', ''], rows);
    });
  });
}
