import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import type { Problem } from '@/lib/base/errors';
import { DAY } from '@/lib/base/time';
import { lastHarvest } from '@/lib/history/last-harvest';
import { projectNamer } from '@/lib/history/sessions/names';
import { runNewsSince, runSections } from '@/lib/runs/digest/news';
import { digestMarkdown } from '@/lib/scores/digest/markdown';
import { newsSince } from '@/lib/scores/digest/news';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { markShown } from '@/lib/signals/proposals/triage';
import { type JsonOption, print, printable, warnOf } from '../output';
import { NOTHING_READ } from '../proposals/describe';

export function define(command: Command): void {
  command
    .option('--week', "the week's news, in place of the day's")
    .option('--json', 'print one JSON value')
    .action(async (options: JsonOption & { week?: boolean }) => {
      const pantry = openPantry();
      const board = logDueOutcomes(pantry);
      warnOf(board.problems);
      if (!lastHarvest(pantry) && board.plans.length === 0) console.error(NOTHING_READ);
      const since = pantry.now() - (options.week ? 7 : 1) * DAY;
      const news = newsSince(pantry, board, since);
      const problems: Problem[] = [];
      const runs = await runNewsSince(pantry, since, problems);
      warnOf(problems);
      const nameOf = projectNamer(pantry);
      const markdown = digestMarkdown(news, options.week ? 'week' : 'day', nameOf, runSections(runs, nameOf));
      if (!options.json) markShown(pantry, news.proposals);
      const [proposals, costliest] = [news.proposals, news.costliest].map((some) =>
        some.map(({ id, kind, title, project, sessions, cost }) => ({ id, kind, title, project, sessions, cost })),
      );
      print(options, { ...news, ...runs, proposals, costliest, markdown }, () => printable(markdown));
    });
}
