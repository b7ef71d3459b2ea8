import { sessionReader } from '@/harvest/run/read-sessions';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { finishTidy } from '@/lib/tidy/finish';
import { prepareTidy, tickedIds } from '@/lib/tidy/prepare';
import type { TidyReport } from '@/lib/tidy/report';
import { hasTerminal } from '../confirm';
import { type JsonOption, print } from '../output';
import { ask } from './ask';
import { describeListing, describeOutcome, describeStart } from './describe';
import { withProgress } from './progress';

export interface RunOptions extends JsonOption {
  dryRun?: boolean;
  yes?: boolean;
  remote?: boolean;
  only?: string[];
  approve?: string[];
}

function hasFailed({ stopped, fixes, results, unknown }: TidyReport): boolean {
  const outcomes = [...fixes, ...results].map(({ outcome }) => outcome);
  return stopped !== null || unknown.length > 0 || outcomes.includes('failed') || outcomes.includes('refused');
}

function tickingOnly(report: TidyReport, ids: string[]): TidyReport {
  const known = new Set([...report.items, ...report.commands].map(({ id }) => id));
  return {
    ...report,
    items: report.items.map((item) => ({ ...item, ticked: ids.includes(item.id) })),
    unknown: report.stopped ? [] : ids.filter((id) => !known.has(id)),
  };
}

export async function runTidy(pantry: Pantry, options: RunOptions): Promise<void> {
  const { json, remote, only, approve = [] } = options;
  const asks = !options.yes && !json && hasTerminal();
  const listOnly = options.dryRun || !(options.yes || asks);
  const readSessions = sessionReader(pantry);
  const prepared = await withProgress(options, (onProgress) =>
    prepareTidy(pantry, process.cwd(), { readSessions, listOnly, remote, onProgress }),
  );

  let report = only ? tickingOnly(prepared.report, only) : prepared.report;
  if (prepared.pending) {
    const ids = [...(only ?? tickedIds(report)), ...approve];
    if (!json) console.log(describeStart(report).join('\n'));
    const choice = asks ? await ask(report, ids) : { ids };
    report = await withProgress(options, (onProgress) => finishTidy(prepared, choice, onProgress));
    print(options, report, (finished) => describeOutcome(prepared.report, finished));
  } else {
    print(options, report, describeListing);
  }
  if (hasFailed(report)) process.exitCode = 1;
}
