import { groupBy } from '@/lib/base/collections';
import { groupByCommands } from './by-commands';
import { asksForJob, groupByJob } from './by-job';
import { groupByWording } from './by-wording';
import type { ClauseTable } from './clause-table';
import { kindOf, kindOfSighting, type TextKind } from './kind-of';
import { byTime, type Group, type Row, SHORT_PROMPT, type Sighting, spansSessions } from './sighting';
import { byFirstSighting, mergeSteps } from './steps';

function inOrder(groups: Group[]): Group[] {
  for (const group of groups) group.sightings.sort(byTime);
  return groups.sort(byFirstSighting);
}

function rowsIn(groups: readonly Group[]): Set<Row> {
  const rows = new Set<Row>();
  for (const { sightings } of groups) for (const { row } of sightings) rows.add(row);
  return rows;
}

/** Worth a line of the ledger though it was said only once. */
function standsAlone(sighting: Sighting): boolean {
  const { turn, clause } = sighting;
  if (turn.logged || clause.terms.length === 0) return false;
  const instructs =
    clause.mood === 'rule' || (clause.topic !== '' && clause.action !== '' && clause.action !== 'create');
  const isProminent = (instructs && turn.clauseCount <= SHORT_PROMPT) || (turn.isCorrection && clause.index === 0);
  return isProminent && kindOfSighting(sighting) !== 'routine';
}

/**
 * Groups clauses into patterns, by kind. The result does not depend on their order. A correction that has no match
 * yet is a group of one; a request needs a second session.
 */
export function groupClauses(table: ClauseTable, isStrict: boolean): Map<TextKind, Group[]> {
  const notable = table.notable.map(table.sighting);
  const byJob = groupByJob(notable.filter((sighting) => asksForJob(sighting, isStrict)));
  const ofJob = rowsIn(byJob);
  const rest = table.rows.filter((row) => !ofJob.has(row));
  const byWords = inOrder([...byJob, ...groupByWording(table, rest, isStrict)]);
  const answered = notable.filter(({ turn }) => turn.commands).sort(byTime);
  const groups = mergeSteps(isStrict ? byWords : inOrder(groupByCommands(byWords, answered)));

  const grouped = rowsIn(groups);
  const singles = notable
    .filter((sighting) => !grouped.has(sighting.row) && standsAlone(sighting))
    .map((sighting): Group => ({ sightings: [sighting], shared: [] }));
  const byKind = groupBy(inOrder([...groups, ...singles]), kindOf);
  byKind.set('routine', byKind.get('routine')?.filter((group) => spansSessions(group.sightings)) ?? []);
  return byKind;
}
