import { compareText, unique } from '@/lib/collections/collections';
import { isOrdinary } from '../language/ordinary';
import { VALUE } from '../language/slots';
import { append, countSessions, type Group, SHORT_PROMPT, type Sighting } from './sighting';
import { AGAINST, type Anchor, agreesWith, anchorsOf } from './stance';
import type { Family } from './wordings';

const MAX_TERMS = 5;
/** A tool is named mostly to ask for its one job. A topic turns up in every kind of sentence. */
const MIN_SHARE = 0.5;
/** A file that takes less than this of all the files that a verb is used on is its argument, and recurs by chance. */
const MIN_VALUE_SHARE = 0.05;

interface Candidate {
  anchor: Anchor;
  members: Sighting[];
}

function isShort({ turn, clause }: Sighting): boolean {
  return turn.clauseCount <= SHORT_PROMPT && clause.terms.length <= MAX_TERMS;
}

function isAbout({ shared, sightings }: Group, thing: string): boolean {
  return shared.includes(thing) || shared.includes(`!${thing}`) || sightings[0]?.clause.action === thing;
}

/** Each anchor, with the sightings that have it. */
function gatherAnchors(sightings: readonly Sighting[]): Candidate[] {
  const byThing = new Map<string, Candidate[]>();
  for (const sighting of sightings) {
    if (!isShort(sighting)) continue;
    for (const anchor of anchorsOf(sighting.clause)) {
      const { stance, thing, part, topic } = anchor;
      if (!thing || (isOrdinary(thing) && !(topic && stance === AGAINST))) continue;
      const known = byThing
        .get(thing)
        ?.find(({ anchor: other }) => other.stance === stance && other.part === part && other.topic === topic);
      if (known) known.members.push(sighting);
      else append(byThing, thing, { anchor, members: [sighting] });
    }
  }
  return [...byThing.values()].flat();
}

/** The anchors that two sessions or more have, the one with the most first. A verb alone is none. */
function candidatesIn(sightings: readonly Sighting[]): (Candidate & { sessions: number })[] {
  const all = gatherAnchors(sightings);
  const values = new Map<string, number>();
  for (const { anchor, members } of all) {
    if (anchor.thing.startsWith(VALUE)) values.set(anchor.stance, (values.get(anchor.stance) ?? 0) + members.length);
  }
  const isArgument = ({ anchor: { thing, stance }, members }: Candidate) =>
    thing.startsWith(VALUE) && members.length < (values.get(stance) ?? 0) * MIN_VALUE_SHARE;
  const keyOf = ({ thing, part, stance, topic }: Anchor) => `${thing} ${part} ${stance} ${topic}`;
  return all
    .filter((candidate) => candidate.members.length > 1 && !isArgument(candidate))
    .filter(({ members, anchor }) => members.some(({ clause }) => clause.action !== anchor.thing))
    .map(({ anchor, members }) => ({ anchor, members, sessions: countSessions(members), key: keyOf(anchor) }))
    .filter(({ sessions }) => sessions > 1)
    .sort((a, b) => b.sessions - a.sessions || compareText(a.key, b.key));
}

/**
 * Groups short clauses that want the same of one particular thing, whatever else they say: "upload it to TestFlight",
 * "push a new build to TestFlight". Groups of wordings that name it become part of it, and so do a few clauses that
 * name it and ask for nothing else: "time for another TestFlight build".
 */
export function groupByAnchor(
  worded: Group[],
  sightings: readonly Sighting[],
  families: readonly Family[],
  uses: ReadonlyMap<string, number>,
): Group[] {
  const groups = new Set(worded);
  const groupOf = new Map(worded.flatMap((group) => group.sightings.map((sighting) => [sighting, group] as const)));
  const isLoose = (sighting: Sighting) => !groupOf.has(sighting);
  const isAnchored = new Set<Group>();

  for (const { anchor, members, sessions } of candidatesIn(sightings)) {
    const { stance, thing, topic } = anchor;
    const parts = unique(
      members.filter((member) => !isLoose(member)).flatMap((member) => groupOf.get(member) ?? []),
    ).filter((part) => !isAnchored.has(part) && isAbout(part, thing));
    const clear = parts.flatMap((part) => part.sightings).concat(members.filter(isLoose));
    // How often a word is used of code says nothing of its use for figures or wording.
    const needed = topic ? 0 : ((uses.get(thing) ?? 0) + (uses.get(`!${thing}`) ?? 0)) * MIN_SHARE;
    // No more than one for each session may join for agreeing.
    if (clear.length + sessions < needed || countSessions(clear) < 2) continue;
    const isClear = new Set(members);
    const agrees = (each: Sighting) =>
      isShort(each) && agreesWith(each.clause, anchor) && isLoose(each) && !isClear.has(each);
    const agreeing = families.flatMap((family) => family.holding(thing).filter(agrees));
    const all = agreeing.length > sessions ? clear : [...clear, ...agreeing];
    const addsAny = all.some(isLoose) || parts.length > 1;
    if (!addsAny || all.length < needed) continue;
    const group = { sightings: all, shared: [stance === AGAINST ? `!${thing}` : thing] };
    for (const part of parts) groups.delete(part);
    for (const sighting of all) groupOf.set(sighting, group);
    groups.add(group);
    isAnchored.add(group);
  }
  return [...groups];
}
