import type { Group } from '@/harvest/grouping';
import type { Mention } from './evidence';
import { occurrencesOf } from './occurrences';
import type { Draft, Pattern } from './pattern';

/** Words a proposal from a group, using only the given mentions. */
export type Drafter = (group: Group, mentions: Mention[], project: string | null) => Draft | null;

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
export function typedPatterns(groups: readonly Group[], drafter: Drafter): Pattern[] {
  return groups.map((group) => toPattern(group, drafter));
}
