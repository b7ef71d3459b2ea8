// An occasion is a session in which a proposal's situation came up. What that takes depends on the sort of change.
import { groupBy } from '@/lib/base/collections';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { activeMinutes } from '@/lib/history/episodes/episode';
import { readEpisode } from '@/lib/history/episodes/read';
import { toTriggers } from '@/lib/lessons/files/lesson';
import { matcherOf } from '@/lib/lessons/fire/match';
import type { Cost } from '@/lib/signals/proposals/cost';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { OwnSession } from '../own-sessions';
import { type DeedsOf, keyOf } from './deeds';
import { situationOf } from './situation';
import type { SkillUse } from './skill-uses';

export interface Occasion {
  wentBadly: boolean;
  /** What it cost less than a sighting does. */
  spared(): Cost;
}

/** `null` for a session in which the situation did not come up. */
export type Judge = (session: OwnSession, period: 'before' | 'after') => Occasion | null;

export const NOTHING: Cost = { turns: 0, failures: 0, minutes: 0 };

function costOfOne({ cost, evidence }: Proposal): Cost {
  const count = Math.max(1, evidence.length);
  return { turns: cost.turns / count, failures: cost.failures / count, minutes: cost.minutes / count };
}

const sightedIn = ({ evidence }: Proposal) => new Set(evidence.map(keyOf));

/** It goes well if the skill takes the request, and does not fail as much as the agent did without it. */
export function skillJudge(pantry: Pantry, proposal: Proposal, uses: readonly SkillUse[], deedsOf: DeedsOf): Judge {
  const [sighted, usual, usesIn] = [sightedIn(proposal), costOfOne(proposal), groupBy(uses, keyOf)];
  return (session) => {
    const wasAsked = sighted.has(keyOf(session));
    const [use] = usesIn.get(keyOf(session)) ?? [];
    // A skill that was there already had its own uses. New words in its description are for the owner's request.
    if (!wasAsked && (!use || proposal.change.type === 'use-existing')) return null;
    if (!use) return { wentBadly: true, spared: () => NOTHING };

    const until = readEpisode(openIndex(pantry), { ...use, at: use.at + 1 })?.prompt.at ?? Infinity;
    const work = deedsOf(session).filter(({ at }) => at >= use.at && at < until);
    const failures = work.filter(({ failed }) => failed).length;
    const minutes = activeMinutes([use, ...work].map(({ at }) => at));
    // A skill that is the first thing done after a prompt was asked for, in whatever words.
    const lastDeed = deedsOf(session).findLast(({ at }) => at < use.at);
    const promptAfter = lastDeed && readEpisode(openIndex(pantry), { ...use, at: lastDeed.at + 1 })?.prompt.at;
    const wasUnasked = !wasAsked && !use.byOwner && lastDeed !== undefined && (promptAfter ?? Infinity) > use.at;
    const turns = wasUnasked ? usual.turns : 0;
    return {
      wentBadly: failures > 0 && failures >= usual.failures,
      // With no work on record, as when a child did it, its cost is unknown.
      spared: () =>
        work.length === 0
          ? { ...NOTHING, turns }
          : { turns, failures: usual.failures - failures, minutes: usual.minutes - minutes },
    };
  };
}

/** A lesson arrives with its error, so it cannot prevent the first. It goes well if there is no second. */
export function errorJudge(errors: string[], deedsOf: DeedsOf): Judge {
  const matches = matcherOf(toTriggers({ errors }));
  return (session) => {
    const met = deedsOf(session).filter(({ failed, detail }) => failed && matches({ on: 'error', text: detail ?? '' }));
    return met.length === 0 ? null : { wentBadly: met.length > 1, spared: () => ({ ...NOTHING, failures: 1 }) };
  };
}

/** It goes well if the agent did what the rule is about, and the pattern did not show. */
export function ruleJudge(proposal: Proposal, deedsOf: DeedsOf): Judge {
  const [sighted, usual, cameUp] = [sightedIn(proposal), costOfOne(proposal), situationOf(proposal, deedsOf)];
  // The work that followed a typed correction may have had to be done anyway.
  const spared = () => (usual.turns > 0 ? { ...NOTHING, turns: usual.turns } : usual);
  return (session, period) => {
    const wentBadly = sighted.has(keyOf(session));
    // An earlier sighting outside the situation would make the old rate look worse than the same test finds it now.
    const counts = wentBadly && (period === 'after' || deedsOf(session).length === 0);
    return counts || cameUp(session) ? { wentBadly, spared } : null;
  };
}
