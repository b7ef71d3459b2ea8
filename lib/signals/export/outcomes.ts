import { stringify } from 'csv-stringify/sync';
import type { Outcome } from '../outcomes/outcome';

const COLUMNS = [
  'at',
  'event',
  'kind',
  'proposal',
  'title',
  'project',
  'projects',
  'harnesses',
  'sessions',
  'reason',
  'id',
  'undone',
  'undoes',
  'into',
  'until',
];

/** For a spreadsheet: the byte order mark makes Excel read UTF-8, and no cell can start a formula. */
export function outcomesAsCsv(
  outcomes: readonly Outcome[],
  wholeLog: readonly Outcome[],
  titles: ReadonlyMap<string | null, string>,
): string {
  const undone = new Set(wholeLog.map(({ undoes }) => undoes));
  const rows = outcomes.map((line) => ({
    ...line,
    title: line.title ?? titles.get(line.proposal),
    undone: String(undone.has(line.id)),
    projects: line.projects.join('; '),
    harnesses: line.harnesses.join('; '),
  }));
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
  });
}
