import type { Group, TextKind } from '@/harvest/grouping';
import { type EpisodeCost, episodeCostsAnalysis } from './episode-costs';
import type { Mention } from './evidence';
import { occurrencesOf } from './occurrences';
import type { Draft, Pattern } from './pattern';

/** Words a proposal from a group, using only the given mentions. */
export type Drafter = (group: Group, mentions: Mention[], project: string | null) => Draft | null;

/** The part of a detector's history that is needed here. */
interface Typed {
  groups(kind: TextKind): Promise<Group[]>;
  findings(analysis: typeof episodeCostsAnalysis): Promise<{ found: EpisodeCost[] }[]>;
}

/** The patterns of one kind in what the owner typed. */
export async function typedPatterns(history: Typed, kind: TextKind, drafter: Drafter): Promise<Pattern[]> {
  const costs = new Map<string, EpisodeCost>();
  for (const { found } of await history.findings(episodeCostsAnalysis))
    for (const cost of found) costs.set(cost[0], cost);

  return (await history.groups(kind)).map((group) => {
    const occurrences = occurrencesOf(group, costs);
    return {
      occurrences,
      draft(allowed, project) {
        const sources = new Set(allowed.map(({ source }) => source));
        const usable = occurrences.filter(({ source }) => sources.has(source)).map(({ mention }) => mention);
        return usable.length > 0 ? drafter(group, usable, project) : null;
      },
    };
  });
}
