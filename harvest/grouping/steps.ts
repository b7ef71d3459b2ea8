import { append } from '@/lib/base/collections';
import { kindOf, type TextKind } from './kind-of';
import { byTime, type TableGroup, type Turn } from './typed-clause';

/** How many of each one's prompts two requests must share to be steps of one routine. */
const NEARLY_ALWAYS = 0.7;
/** How many of its prompts a rarer request must share with a routine to be an occasional step of it. */
const ALWAYS = 0.9;

interface Routine {
  parts: TableGroup[];
  kind: TextKind;
  /** How many prompts its most frequent part is in. */
  size: number;
  /** Those of them that have other clauses too. */
  shareable: Turn[];
}

type Belongs = (part: Routine, host: Routine, together: number) => boolean;

/** A reminder that often trails a request is a rule of its own, so the two merge only if they never part. */
const comeTogether: Belongs = (part, host, together) =>
  together >= host.size * (part.kind === host.kind ? NEARLY_ALWAYS : ALWAYS);

/** A request that opens its prompts is their point, even if the same reminder follows every time. */
const isOccasionalStep: Belongs = ({ parts: [part, ...others], size }, _, together) => {
  const leads = !part?.job && part?.clauses.every(({ clause }) => clause.index === 0);
  return others.length === 0 && !leads && together >= size * ALWAYS;
};

function toRoutine(group: TableGroup): Routine {
  const turns = group.clauses.map(({ turn }) => turn).filter((turn, at, all) => at === 0 || turn !== all[at - 1]);
  return {
    parts: [group],
    kind: kindOf(group),
    size: turns.length,
    shareable: turns.filter(({ clauseCount }) => clauseCount > 1),
  };
}

function merge(largestFirst: Routine[], belongs: Belongs): Routine[] {
  const hostsOf = new Map<Turn, Routine[]>();
  return largestFirst.filter((routine) => {
    const shared = new Map<Routine, number>();
    for (const turn of routine.shareable) {
      const hosts = hostsOf.get(turn);
      if (hosts) for (const host of hosts) shared.set(host, (shared.get(host) ?? 0) + 1);
    }
    const [host] = [...shared].find(([other, together]) => together > 1 && belongs(routine, other, together)) ?? [];
    if (host) host.parts.push(...routine.parts);
    else for (const turn of routine.shareable) append(hostsOf, turn, routine);
    return !host;
  });
}

/**
 * Makes one routine of requests that nearly always share a prompt. A step is measured against the routine's most
 * frequent request alone, so routines cannot chain. Each group's clauses must be in order of time.
 */
export function mergeSteps(groups: TableGroup[]): TableGroup[] {
  const largestFirst = groups
    .toSorted(byFirstClause)
    .map(toRoutine)
    .sort((a, b) => b.size - a.size);
  return merge(merge(largestFirst, comeTogether), isOccasionalStep).flatMap(({ parts }) => {
    const [lead] = parts;
    if (!lead || parts.length === 1) return parts;
    return { ...lead, steps: parts, clauses: parts.flatMap((part) => part.clauses).sort(byTime) };
  });
}

export function byFirstClause({ clauses: [a] }: TableGroup, { clauses: [b] }: TableGroup): number {
  return a && b ? byTime(a, b) : 0;
}
