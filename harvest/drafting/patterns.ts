import { groupClauses } from '@/harvest/grouping/group';
import { TEXT_KINDS, type TextKind } from '@/harvest/grouping/kind-of';
import { loadClauses } from '@/harvest/grouping/load';
import type { Group } from '@/harvest/grouping/typed-clause';
import type { Draft, History, Pattern } from '@/harvest/kinds/detector';
import { groupBy } from '@/lib/base/collections';
import type { Mention } from './evidence';
import { occurrencesOf } from './occurrences';

/** Words a proposal from a group, using only the given mentions. */
export type Drafter = (group: Group, mentions: Mention[], project: string | null) => Draft | null;

/** The four kinds share one grouping, so that a request and the reminder of it are one pattern. */
const grouped = new WeakMap<History, Promise<Map<TextKind, Group[]>>>();

async function groupAllKinds(history: History): Promise<Map<TextKind, Group[]>> {
  const table = await loadClauses(history);
  const byKind = new Map<TextKind, Group[]>();
  for (const [isStrict, kinds] of groupBy(TEXT_KINDS, history.isStrict)) {
    const groups = groupClauses(table, isStrict);
    for (const kind of kinds) byKind.set(kind, groups.get(kind) ?? []);
  }
  return byKind;
}

async function groupsOf(history: History, kind: TextKind): Promise<Group[]> {
  const byKind = grouped.get(history) ?? groupAllKinds(history);
  grouped.set(history, byKind);
  return (await byKind).get(kind) ?? [];
}

function toPattern(group: Group, drafter: Drafter): Pattern {
  const occurrences = occurrencesOf(group);
  return {
    occurrences,
    draft(allowed, project) {
      const sources = new Set(allowed.map(({ source }) => source));
      const usable = occurrences.filter(({ source }) => sources.has(source)).map(({ mention }) => mention);
      return usable.length > 0 ? drafter(group, usable, project) : null;
    },
  };
}

/** The patterns of one kind in what the owner typed. */
export async function typedPatterns(history: History, kind: TextKind, drafter: Drafter): Promise<Pattern[]> {
  return (await groupsOf(history, kind)).map((group) => toPattern(group, drafter));
}
