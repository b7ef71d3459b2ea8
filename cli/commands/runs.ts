import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import type { Problem } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { readBacklogs } from '@/lib/runs/backlog/backlog';
import { discardRun, landRun } from '@/lib/runs/merge/land';
import { keptRef } from '@/lib/runs/merge/worktree';
import { type ListedRun, listedRun, reportRun } from '@/lib/runs/report';
import { stopRun } from '@/lib/runs/state/lease';
import type { Run } from '@/lib/runs/state/run';
import { requireRun } from '@/lib/runs/state/store';
import { agreesTo } from '../confirm';
import { print, printable, warnOf } from '../output';
import { describeCost, describeEnding, describeReport, describeStatus } from '../runs/describe';
import { PROJECT_FLAG, type ProjectOptions, projectsMeant } from '../runs/options';
import { table } from '../table';

interface Options extends ProjectOptions {
  yes?: boolean;
  pr?: boolean;
}

type Verb = (pantry: Pantry, run: Run, options: Options) => Promise<void>;

function describeList(runs: ListedRun[]): string[] {
  if (runs.length === 0) return ['No run yet. Start one: pantry-signals run <proposal or item id>'];
  const rows = runs.map((run) => [run.id, run.status, String(run.attempts), describeCost(run), oneLine(run.goal)]);
  const landed = runs.filter(({ status }) => status === 'landed').length;
  return [...table(['Run', 'Status', 'Attempts', 'Cost', 'Goal'], rows), `${landed} of ${runs.length} landed.`];
}

function list(options: Options): void {
  const pantry = openPantry();
  const problems: Problem[] = [];
  const { runs } = readBacklogs(pantry, projectsMeant(pantry, options).shown, problems);
  warnOf(problems);
  const listed = runs.map((run) => listedRun(pantry, run));
  print(options, listed, describeList);
}

const show: Verb = async (pantry, run, options) => {
  print(options, await reportRun(pantry, run), (report) => [...describeReport(report), ...describeEnding(report)]);
};

const stop: Verb = async (pantry, run, options) => {
  print(options, listedRun(pantry, await stopRun(pantry, run)), describeEnding);
};

const land: Verb = async (pantry, run, options) => {
  const report = await reportRun(pantry, run);
  const byPullRequest = run.pullRequest
    ? 'Update its pull request, or count it if merged?'
    : 'Push it and open a pull request?';
  const question = options.pr ? byPullRequest : printable(`Merge it into ${run.base.branch}?`);
  if (await agreesTo([...describeReport(report), `Cost: ${describeCost(report)}`], question, options))
    return print(options, listedRun(pantry, await landRun(pantry, run, { asPullRequest: options.pr })), describeStatus);
  print(options, report, () => `Nothing was landed.${report.refusals.length > 0 ? '' : ' Add --yes to land it.'}`);
};

const discard: Verb = async (pantry, run, options) => {
  const effect = `This removes ${run.branch} and its worktree, and drops ${run.item}. Commits stay in ${keptRef(run)}.`;
  if (await agreesTo([printable(effect)], 'Discard it?', options))
    return print(options, listedRun(pantry, await discardRun(pantry, run)), describeEnding);
  print(options, listedRun(pantry, run), () => 'Nothing was discarded. Add --yes to discard it.');
};

export function define(runs: Command): void {
  runs
    .option(...PROJECT_FLAG)
    .option('--yes', 'act without asking')
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .action(list);
  const verb = (name: string, description: string, act: Verb) =>
    runs
      .command(`${name} <id>`)
      .description(description)
      .action((id: string, _, command: Command) => {
        const [pantry, options] = [openPantry(), command.optsWithGlobals<Options>()];
        return act(pantry, requireRun(pantry, projectsMeant(pantry, options).searched, id), options);
      });
  verb('show', "Show a run's diff, receipts, verdict and cost", show);
  verb('stop', 'Stop a run, and keep its work', stop);
  verb('land', 'Merge a run that passed', land).option('--pr', 'open a pull request through gh instead');
  verb('discard', 'End a run without landing it', discard);
}
