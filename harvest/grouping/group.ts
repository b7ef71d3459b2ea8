import { groupBy } from '@/lib/collections/collections';
import { groupByCommands } from './by-commands';
import { asksForJob, groupByJob } from './by-job';
import { groupByWording } from './by-wording';
import { kindOf, kindOfSighting, type TextKind } from './kind-of';
import { byTime, countSessions, type Group, SHORT_PROMPT, type Sighting } from './sighting';
import { byFirstSighting, mergeSteps } from './steps';

function inOrder(groups: Group[]): Group[] {
  for (const group of groups) group.sightings.sort(byTime);
  return groups.sort(byFirstSighting);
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
 * Groups sightings into patterns, by kind. The result does not depend on their order. A correction that has no match
 * yet is a group of one; a request needs a second session.
 */
export function groupSightings(sightings: readonly Sighting[], isStrict = false): Map<TextKind, Group[]> {
  const hasJob = (sighting: Sighting) => asksForJob(sighting, isStrict);
  const byJob = groupByJob(sightings.filter(hasJob));
  const ofJob = new Set(byJob.flatMap((group) => group.sightings));
  const rest = sightings.filter((sighting) => !hasJob(sighting) || !ofJob.has(sighting));
  const byWords = inOrder([...byJob, ...groupByWording(rest, isStrict)]);
  const answered = sightings.filter(({ turn }) => turn.commands).sort(byTime);
  const groups = mergeSteps(isStrict ? byWords : inOrder(groupByCommands(byWords, answered)));

  const grouped = new Set(groups.flatMap((group) => group.sightings));
  const singles = rest
    .filter((sighting) => standsAlone(sighting) && !grouped.has(sighting))
    .map((sighting): Group => ({ sightings: [sighting], shared: [] }));
  const byKind = groupBy(inOrder([...groups, ...singles]), kindOf);
  byKind.set('routine', byKind.get('routine')?.filter((group) => countSessions(group.sightings) > 1) ?? []);
  return byKind;
}
