import { kindOf, type TextKind } from './kind-of';
import { append, byTime, type Group, type Turn } from './sighting';

/** How many of each one's prompts two requests must share to be steps of one routine. */
const NEARLY_ALWAYS = 0.7;
/** How many of its prompts a rarer request must share with a routine to be an occasional step of it. */
const ALWAYS = 0.9;

interface Routine {
  parts: Group[];
  kind: TextKind;
  /** The prompts of its most frequent part. */
  turns: Set<Turn>;
}

type Belongs = (part: Routine, host: Routine, together: number) => boolean;

/** A reminder that often trails a request is a rule of its own, so the two merge only if they never part. */
const comeTogether: Belongs = (part, host, together) =>
  together >= host.turns.size * (part.kind === host.kind ? NEARLY_ALWAYS : ALWAYS);

/** A request that opens its prompts is their point, even if the same reminder follows every time. */
const isOccasionalStep: Belongs = ({ parts: [part, ...others], turns }, _, together) => {
  const leads = !part?.job && part?.sightings.every(({ clause }) => clause.index === 0);
  return others.length === 0 && !leads && together >= turns.size * ALWAYS;
};

function merge(largestFirst: Routine[], belongs: Belongs): Routine[] {
  const hostsOf = new Map<Turn, Routine[]>();
  return largestFirst.filter((routine) => {
    const shared = new Map<Routine, number>();
    for (const turn of routine.turns) {
      for (const host of hostsOf.get(turn) ?? []) shared.set(host, (shared.get(host) ?? 0) + 1);
    }
    const [host] = [...shared].find(([other, together]) => together > 1 && belongs(routine, other, together)) ?? [];
    if (host) host.parts.push(...routine.parts);
    else for (const turn of routine.turns) if (turn.clauseCount > 1) append(hostsOf, turn, routine);
    return !host;
  });
}

/**
 * Makes one routine of requests that nearly always share a prompt. A step is measured against the routine's most
 * frequent request alone, so routines cannot chain. Each group's sightings must be in order of time.
 */
export function mergeSteps(groups: Group[]): Group[] {
  const largestFirst = groups
    .toSorted(byFirstSighting)
    .map(
      (group): Routine => ({
        parts: [group],
        kind: kindOf(group),
        turns: new Set(group.sightings.map(({ turn }) => turn)),
      }),
    )
    .sort((a, b) => b.turns.size - a.turns.size);
  return merge(merge(largestFirst, comeTogether), isOccasionalStep).flatMap(({ parts }) => {
    const [lead] = parts;
    if (!lead || parts.length === 1) return parts;
    return { ...lead, steps: parts, sightings: parts.flatMap((part) => part.sightings).sort(byTime) };
  });
}

export function byFirstSighting({ sightings: [a] }: Group, { sightings: [b] }: Group): number {
  return a && b ? byTime(a, b) : 0;
}
