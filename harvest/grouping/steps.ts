import { append, byTime, type Group, type Turn } from './sighting';

/** How many of a step's prompts must also ask for the rest of the routine. */
const NEARLY_ALWAYS = 0.75;
/** A common job stays a pattern of its own when it is a small part of a larger one. */
const MIN_SHARE_OF_JOB = 0.5;

interface Routine {
  parts: Group[];
  size: number;
}

function routineFor(group: Group, turns: Set<Turn>, routinesOf: Map<Turn, Routine[]>): Routine | undefined {
  const together = new Map<Routine, number>();
  for (const turn of turns) {
    for (const routine of routinesOf.get(turn) ?? []) together.set(routine, (together.get(routine) ?? 0) + 1);
  }
  const [routine, count = 0] = [...together].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (!routine || count < 2 || count < turns.size * NEARLY_ALWAYS) return undefined;
  return !group.job || count >= routine.size * MIN_SHARE_OF_JOB ? routine : undefined;
}

/**
 * Makes one routine of requests that nearly always share a prompt. A step is measured against the routine's most
 * frequent request alone, so routines cannot chain. Each group's sightings must be in order of time.
 */
export function mergeSteps(groups: Group[]): Group[] {
  const largestFirst = groups
    .map((group) => ({ group, turns: new Set(group.sightings.map(({ turn }) => turn)) }))
    .sort((a, b) => b.turns.size - a.turns.size || byFirstSighting(a.group, b.group));
  const routines: Routine[] = [];
  const routinesOf = new Map<Turn, Routine[]>();
  for (const { group, turns } of largestFirst) {
    const host = routineFor(group, turns, routinesOf);
    if (host) {
      host.parts.push(group);
      continue;
    }
    const routine = { parts: [group], size: turns.size };
    routines.push(routine);
    for (const turn of turns) if (turn.clauseCount > 1) append(routinesOf, turn, routine);
  }
  return routines.flatMap(({ parts }) => {
    const [lead] = parts;
    if (!lead || parts.length === 1) return parts;
    return { ...lead, steps: parts, sightings: parts.flatMap((part) => part.sightings).sort(byTime) };
  });
}

export function byFirstSighting({ sightings: [a] }: Group, { sightings: [b] }: Group): number {
  return a && b ? byTime(a, b) : 0;
}
