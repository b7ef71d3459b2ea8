import { compareText, groupBy } from '@/lib/collections/collections';
import { VERB_CLASSES } from '../language/vocabulary/concepts';
import { append, countSessions, type Group, SHORT_PROMPT, type Sighting } from './sighting';

const MAX_TERMS = 4;
/** A tool is named mostly to ask for its one job. A topic turns up in every kind of sentence. */
const MIN_SHARE = 0.5;
const DOCUMENT = /\.(?:md|mdx|txt|rst|org|adoc)$/;

const classesOf = groupBy(
  Object.entries(VERB_CLASSES).flatMap(([name, actions]) => actions.map((action) => ({ name, action }))),
  ({ action }) => action,
);

/** Keys made of a class of verbs and the thing that the clause acts on or through. */
function anchorsOf({ turn, clause }: Sighting): string[] {
  // "Remove the casts" is what the owner says once "no casts" has been ignored.
  if (clause.action === 'remove' && !clause.job && clause.object) return [`consult !${clause.object}`];
  const classes = classesOf.get(clause.action);
  if (!classes || clause.job || clause.topic || turn.clauseCount > SHORT_PROMPT) return [];
  const terms = clause.terms.split(' ');
  if (terms.length > MAX_TERMS) return [];
  const things = [...new Set([clause.object, clause.means])].filter(Boolean);
  // Writing to the same notes is one request. Writing to the same source file is not.
  const suits = (name: string, thing: string) => name !== 'record' || DOCUMENT.test(thing);
  return classes.flatMap(({ name }) => things.filter((thing) => suits(name, thing)).map((thing) => `${name} ${thing}`));
}

/**
 * Groups short requests that name the same tool or destination with verbs of one class, whatever else they say:
 * "upload it to TestFlight", "push a new build to TestFlight". Groups of wordings that name it become part of it.
 */
export function groupByAnchor(
  worded: Group[],
  sightings: readonly Sighting[],
  uses: ReadonlyMap<string, number>,
): Group[] {
  const byAnchor = new Map<string, Sighting[]>();
  for (const sighting of sightings) for (const anchor of anchorsOf(sighting)) append(byAnchor, anchor, sighting);
  const candidates = [...byAnchor]
    .map(([key, members]) => ({
      key,
      thing: key.slice(key.indexOf(' ') + 1),
      members,
      sessions: countSessions(members),
    }))
    .filter(({ sessions, members }) => sessions > 1 && members.some(({ clause }) => clause.action !== 'remove'))
    .sort((a, b) => b.sessions - a.sessions || compareText(a.key, b.key));

  const groups = new Set(worded);
  const groupOf = new Map(worded.flatMap((group) => group.sightings.map((sighting) => [sighting, group] as const)));
  const isAnchored = new Set<Group>();
  for (const { thing, members } of candidates) {
    const loose = members.filter((sighting) => !groupOf.has(sighting));
    const parts = [...new Set(members.flatMap((sighting) => groupOf.get(sighting) ?? []))].filter(
      (part) => !isAnchored.has(part) && part.shared.includes(thing),
    );
    const all = [...parts.flatMap((part) => part.sightings), ...loose];
    const addsAny = loose.length > 0 || parts.length > 1;
    if (!addsAny || countSessions(all) < 2 || all.length < (uses.get(thing) ?? 0) * MIN_SHARE) continue;
    const group = { sightings: all, shared: [thing] };
    for (const part of parts) groups.delete(part);
    for (const sighting of all) groupOf.set(sighting, group);
    groups.add(group);
    isAnchored.add(group);
  }
  return [...groups];
}
