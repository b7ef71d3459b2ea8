import type { Db } from '@/db/connection';
import type { Group, TextKind } from '@/harvest/grouping';
import { type EpisodeCost, episodeCostsAnalysis } from './episode-costs';
import type { Mention } from './evidence';
import { occurrencesOf } from './occurrences';
import type { Draft, Pattern } from './pattern';
import { type Case, casesOf } from './procedure/cases';

/** Words a proposal from a group, using only the given mentions, one to a session, and the episodes of those sessions. */
export type Drafter = (group: Group, mentions: Mention[], cases: Case[], project: string | null) => Draft | null;

/** The part of a detector's history that is needed here. */
interface Typed {
  db: Db;
  groups(kind: TextKind): Promise<Group[]>;
  findings(analysis: typeof episodeCostsAnalysis): Promise<{ found: EpisodeCost[] }[]>;
}

/** The patterns of one kind in what the owner typed. */
export async function typedPatterns(history: Typed, kind: TextKind, drafter: Drafter): Promise<Pattern[]> {
  const costs = new Map<string, EpisodeCost>();
  for (const { found } of await history.findings(episodeCostsAnalysis))
    for (const cost of found) costs.set(cost[0], cost);

  return (await history.groups(kind)).map((group) => {
    const occurrences = occurrencesOf(history.db, group, costs);
    return {
      occurrences,
      draft(allowed, project) {
        const sources = new Set(allowed.map(({ source }) => source));
        const chosen = occurrences.filter(({ source }) => sources.has(source));
        const usable = chosen.map(({ mention }) => mention);
        const sessions = new Set(chosen.map(({ session }) => session));
        const repeats = occurrences.filter(({ session }) => sessions.has(session)).map(({ mention }) => mention);
        return usable.length > 0 ? drafter(group, usable, casesOf(history.db, repeats), project) : null;
      },
    };
  });
}
