import { groupBy } from '@/lib/base/collections';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { asksForJob, groupByJob } from './by-job';
import { groupByWording } from './by-wording';
import type { ClauseTable } from './clause-table';
import { kindOf, kindOfClause, TEXT_KINDS, type TextKind } from './kind-of';
import { type GroupingInput, loadClauses } from './load';
import { GroupMemory, type Shelf } from './memory';
import { isPassingWork } from './passing-work';
import { Postings } from './postings';
import { mergeByMeans } from './same-means';
import { byFirstClause, mergeSteps } from './steps';
import {
  byTime,
  type Group,
  type Row,
  SHORT_PROMPT,
  sessionsIn,
  spansSessions,
  type TableClause,
  type TableGroup,
} from './typed-clause';

function inOrder(groups: TableGroup[]): TableGroup[] {
  for (const group of groups) group.clauses.sort(byTime);
  return groups.sort(byFirstClause);
}

function rowsIn(groups: readonly TableGroup[]): Set<Row> {
  const rows = new Set<Row>();
  for (const { clauses } of groups) for (const { row } of clauses) rows.add(row);
  return rows;
}

/** Worth a line of the ledger though it was said only once. */
function standsAlone(typed: TableClause): boolean {
  const { turn, clause } = typed;
  if (turn.logged || clause.terms.length === 0) return false;
  const instructs =
    clause.mood === 'rule' || (clause.topic !== '' && clause.action !== '' && clause.action !== 'create');
  const isProminent = (instructs && turn.clauseCount <= SHORT_PROMPT) || (turn.isCorrection && clause.index === 0);
  return isProminent && kindOfClause(typed) !== 'routine';
}

/** Adds the groups of wordings. A job that is too rare for a proposal gives up its clauses to one that is not. */
function withWordings(table: ClauseTable, byJob: TableGroup[], isStrict: boolean, memory: GroupMemory): TableGroup[] {
  const isFrequent = ({ clauses }: TableGroup) => sessionsIn(clauses) >= MIN_SESSIONS;
  const byFrequency = groupBy(byJob, isFrequent);
  const [frequent = [], rare = []] = [byFrequency.get(true), byFrequency.get(false)];
  const [settled, offered] = [rowsIn(frequent), rowsIn(rare)];
  const rest = new Postings(
    table,
    table.rows.filter((row) => !settled.has(row)),
  );
  const byClaim = groupBy(groupByWording(rest, isStrict, memory), ({ clauses }) =>
    clauses.some(({ row }) => offered.has(row)),
  );
  const claiming = byClaim.get(true)?.filter(isFrequent) ?? [];
  const taken = rowsIn(claiming);
  const left = rare.map((group) => ({ ...group, clauses: group.clauses.filter(({ row }) => !taken.has(row)) }));
  return [...frequent, ...left.filter(({ clauses }) => clauses.length > 0), ...claiming, ...(byClaim.get(false) ?? [])];
}

/**
 * Groups clauses into patterns. The result does not depend on their order. A correction that has no match
 * yet is a group of one; a request needs a second session.
 */
function groupClauses(table: ClauseTable, isStrict: boolean, memory: GroupMemory): TableGroup[] {
  const notable = table.notable.map(table.typed);
  const byJob = groupByJob(notable.filter((typed) => asksForJob(typed, isStrict)));
  const found = inOrder(withWordings(table, byJob, isStrict, memory));
  const repeated = (isStrict ? found : mergeByMeans(found)).filter((group) => !isPassingWork(group));
  const groups = mergeSteps(inOrder(repeated));

  const grouped = rowsIn(groups);
  const singles = notable
    .filter((typed) => !grouped.has(typed.row) && standsAlone(typed))
    .map((typed): TableGroup => ({ clauses: [typed], shared: [] }));
  return inOrder([...groups, ...singles]).filter(
    (group) => kindOf(group) !== 'routine' || spansSessions(group.clauses),
  );
}

/** The four kinds share one grouping, so that a request and the reminder of it are one pattern. */
export function groupByKind(
  input: GroupingInput,
  isStrict: (kind: TextKind) => boolean,
  shelf: Shelf,
): Map<TextKind, Group[]> {
  const table = loadClauses(input);
  const byKind = new Map<TextKind, Group[]>();
  for (const [strict, kinds] of groupBy(TEXT_KINDS, isStrict)) {
    const memory = new GroupMemory(table, shelf, strict);
    const groups = groupBy(
      memory.ofHistory(() => groupClauses(table, strict, memory)),
      kindOf,
    );
    for (const kind of kinds) byKind.set(kind, groups.get(kind) ?? []);
  }
  return byKind;
}
