import prettyBytes from 'pretty-bytes';
import { oneLine } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import type { Fix, PastRun, Result } from '@/lib/tidy/history';
import { type Item, type ItemType, totalBytes } from '@/lib/tidy/item';
import type { TidyReport } from '@/lib/tidy/report';
import { printable, styled } from '../output';
import { table } from '../table';

export const TYPE_HEADINGS: Record<ItemType, string> = {
  worktree: 'Worktrees',
  branch: 'Branches',
  'remote-branch': 'Remote branches',
  cache: 'Caches',
};

const OUTCOMES = { started: 'interrupted', deleted: 'deleted', refused: 'refused', restored: 'restored' };

export function line(text: string): string {
  return oneLine(printable(text));
}

export function sizeOf({ type, bytes }: Pick<Item, 'type' | 'bytes'>): string {
  return type === 'worktree' || type === 'cache' ? prettyBytes(bytes) : '';
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', styled('bold', title), ...lines.map((each) => `  ${each}`)];
}

function tableOf(header: string[], rows: string[][]): string[] {
  return rows.length === 0
    ? []
    : table(
        header,
        rows.map((row) => row.map(line)),
      );
}

function describeFixes(fixes: Fix[]): string[] {
  const colours = { done: 'green', skipped: 'yellow', failed: 'red' } as const;
  return fixes.flatMap(({ name, outcome, detail }) => {
    const [first, ...output] = printable(detail).split('\n');
    return [`${styled(colours[outcome], outcome)} ${line(name)}: ${first}`, ...output.map((each) => `  ${each}`)];
  });
}

function describeResults(results: Result[]): string[] {
  const rows = results.map((result) => {
    const { id, type, name, commit, outcome, reason } = result;
    const size = outcome === 'deleted' ? sizeOf(result) : '';
    return [OUTCOMES[outcome], id, type, name, commit?.slice(0, 12) ?? '', reason ?? size];
  });
  return tableOf(['Outcome', 'Id', 'Type', 'Name', 'Commit', ''], rows);
}

function describeUnknown({ unknown }: TidyReport): string[] {
  return unknown.map((id) =>
    styled('red', `Nothing that can go has the id ${id}. It may have changed since it was listed.`),
  );
}

/** Steps 1 to 3. */
export function describeStart(report: TidyReport): string[] {
  const { check, fixes, items, kept, commands, reminders, lessons } = report;
  const itemRows = items.map((item) => [
    item.ticked ? '[x]' : '[ ]',
    item.id,
    item.type,
    item.name,
    sizeOf(item),
    item.reason,
  ]);
  const keptRows = kept.map(({ type, name, reason }) => [type, name, reason]);
  // Not a table, which would fold the white space of a text that has to be seen exactly.
  const commandLines = commands.map(({ id, step, shown, approved }) =>
    printable(`${id}  ${approved ? 'approved' : 'not approved'}  ${line(step ?? 'regenerate')}: ${shown}`),
  );
  return [
    styled('green', check.message),
    ...section('Regenerated', describeFixes(fixes)),
    ...section('Kept', tableOf(['Type', 'Name', 'Why'], keptRows)),
    ...section('Lessons to clean up (pantry-signals lessons cleanup)', lessons.map(line)),
    ...section('Steps to do by hand', reminders.map(line)),
    ...section('Commands (approve one with --approve <id>)', commandLines),
    ...section('Can go', tableOf(['', 'Id', 'Type', 'Name', 'Size', 'Why'], itemRows)),
    '',
  ];
}

/** A run that stopped, or only listed. */
export function describeListing(report: TidyReport): string[] {
  if (report.stopped) return [styled('red', `Stopped. ${report.stopped}`)];
  const ticked = report.items.filter((item) => item.ticked);
  const offer =
    ticked.length === 0
      ? 'Nothing was changed, and nothing is ticked. To choose: --yes --only <id,id>'
      : `Nothing was changed. --yes deletes the ${counted(ticked.length, 'ticked item')} (${prettyBytes(totalBytes(ticked))}).`;
  return [...describeStart(report), ...describeUnknown(report), report.items.length > 0 ? offer : 'Nothing can go.'];
}

/** Step 4. */
export function describeOutcome(before: TidyReport, report: TidyReport): string[] {
  const deleted = report.results.filter(({ outcome }) => outcome === 'deleted');
  const failed = report.fixes.filter(({ outcome }) => outcome === 'failed').length;
  const hasBranches = deleted.some(({ type }) => type === 'branch' || type === 'remote-branch');
  return [
    ...describeFixes(report.fixes.filter((fix) => !before.fixes.includes(fix))),
    ...describeResults(report.results),
    ...describeUnknown(report),
    styled(
      'bold',
      deleted.length === 0
        ? 'Nothing was deleted.'
        : `Deleted ${counted(deleted.length, 'item')} and freed ${prettyBytes(report.freed)}.`,
    ),
    ...(failed > 0 ? [styled('red', `${counted(failed, 'step')} failed.`)] : []),
    ...(hasBranches ? ['To bring a branch back: pantry-signals tidy --restore <id or name>'] : []),
  ];
}

export function describeHistory(runs: PastRun[]): string[] {
  if (runs.length === 0) return ['This project has not been tidied yet.'];
  const lines = runs.flatMap(({ at, stopped, fixes, results, freed }) => {
    const body = [
      ...(stopped ? [line(`Stopped. ${stopped}`)] : []),
      ...describeFixes(fixes),
      ...describeResults(results),
    ];
    return section(`${at}, ${prettyBytes(freed)} freed`, body.length > 0 ? body : ['Nothing was deleted.']);
  });
  return lines.slice(1);
}
