import { compareText } from '@/lib/collections/collections';
import { isOrdinary } from '../language/ordinary';
import { VALUE } from '../language/slots';
import { append, countSessions, type Group, SHORT_PROMPT, type Sighting } from './sighting';
import { AGAINST, type Anchor, agreesWith, anchorsOf } from './stance';

const MANY_TERMS = /^(?:\S+ ){5}/;
/** A tool is named mostly to ask for its one job. A topic turns up in every kind of sentence. */
const MIN_SHARE = 0.5;
/** A file that takes less than this of all the files that a verb is used on is its argument, and recurs by chance. */
const MIN_VALUE_SHARE = 0.05;

interface Candidate extends Anchor {
  key: string;
  members: Sighting[];
  sessions: number;
}

function isShort({ turn, clause }: Sighting): boolean {
  return turn.clauseCount <= SHORT_PROMPT && !MANY_TERMS.test(clause.terms);
}

function isAbout({ shared, sightings }: Group, thing: string): boolean {
  return shared.includes(thing) || shared.includes(`!${thing}`) || sightings[0]?.clause.action === thing;
}

/** The anchors that two sessions or more have, the one with the most first. A verb alone is none. */
function candidatesIn(sightings: Sighting[]): Candidate[] {
  const byKey = new Map<string, Candidate>();
  const values = new Map<string, number>();
  for (const sighting of sightings) {
    for (const anchor of anchorsOf(sighting.clause)) {
      const { stance, thing, part = '', topic = '' } = anchor;
      if (!thing || (isOrdinary(thing) && !(topic && stance === AGAINST))) continue;
      const key = `${thing} ${part} ${stance} ${topic}`;
      const candidate = byKey.get(key) ?? { ...anchor, key, members: [], sessions: 0 };
      candidate.members.push(sighting);
      byKey.set(key, candidate);
      if (thing.startsWith(VALUE)) values.set(stance, (values.get(stance) ?? 0) + 1);
    }
  }
  const isArgument = ({ thing, stance, members }: Candidate) =>
    thing.startsWith(VALUE) && members.length < (values.get(stance) ?? 0) * MIN_VALUE_SHARE;
  return [...byKey.values()]
    .filter((candidate) => !isArgument(candidate))
    .filter(({ members, thing }) => members.length > 1 && members.some(({ clause }) => clause.action !== thing))
    .map((candidate) => ({ ...candidate, sessions: countSessions(candidate.members) }))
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
  uses: ReadonlyMap<string, number>,
): Group[] {
  const groups = new Set(worded);
  const groupOf = new Map(worded.flatMap((group) => group.sightings.map((sighting) => [sighting, group] as const)));
  const isLoose = (sighting: Sighting) => !groupOf.has(sighting);
  const short = sightings.filter(isShort);
  const naming = new Map<string, Sighting[]>();
  for (const sighting of short.filter(isLoose)) {
    for (const term of sighting.clause.terms.split(' ')) append(naming, term, sighting);
  }

  const isAnchored = new Set<Group>();
  for (const candidate of candidatesIn(short)) {
    const { stance, thing, topic, members, sessions } = candidate;
    const parts = [...new Set(members.flatMap((sighting) => groupOf.get(sighting) ?? []))].filter(
      (part) => !isAnchored.has(part) && isAbout(part, thing),
    );
    const clear = [...parts.flatMap((part) => part.sightings), ...members.filter(isLoose)];
    if (countSessions(clear) < 2) continue;
    const isClear = new Set(members);
    const agreeing = (naming.get(thing) ?? []).filter(
      (sighting) => isLoose(sighting) && agreesWith(sighting.clause, candidate) && !isClear.has(sighting),
    );
    const all = agreeing.length > sessions ? clear : [...clear, ...agreeing];
    const addsAny = all.some(isLoose) || parts.length > 1;
    // How often a word is used of code says nothing of its use for figures or wording.
    const mentions = topic ? 0 : (uses.get(thing) ?? 0) + (uses.get(`!${thing}`) ?? 0);
    if (!addsAny || all.length < mentions * MIN_SHARE) continue;
    const group = { sightings: all, shared: [stance === AGAINST ? `!${thing}` : thing] };
    for (const part of parts) groups.delete(part);
    for (const sighting of all) groupOf.set(sighting, group);
    groups.add(group);
    isAnchored.add(group);
  }
  return [...groups];
}
