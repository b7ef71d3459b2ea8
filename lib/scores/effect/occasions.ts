// An occasion is a session in which a proposal's situation came up. What that takes depends on the sort of change.
import { uniqueBy } from '@/lib/base/collections';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { activeMinutes } from '@/lib/history/episodes/episode';
import { nextPromptAt } from '@/lib/history/episodes/read';
import { toTriggers } from '@/lib/lessons/files/lesson';
import { matcherOf } from '@/lib/lessons/fire/match';
import type { Cost } from '@/lib/signals/proposals/cost';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { OwnSession } from '../own-sessions';
import { type ActionsOf, keyOf, type PastAction } from './actions';
import { situationOf } from './situation';
import type { SkillUse } from './skill-uses';

export interface Occasion {
  wentBadly: boolean;
  /** What it cost less than a sighting does. */
  spared: Cost;
}

/** `null` for a session in which the situation did not come up. */
export type Judge = (session: OwnSession, period: 'before' | 'after') => Occasion | null;

export const NOTHING: Cost = { turns: 0, failures: 0, minutes: 0 };

/** What a sighting costs without the change. The proposal's cost also holds those that the change `helped`. */
function costOfOne({ cost, evidence }: Proposal, helped: readonly Cost[] = []): Cost {
  const count = Math.max(1, evidence.length - helped.length);
  const each = (key: keyof Cost) =>
    Math.max(
      0,
      helped.reduce((rest, part) => rest - part[key], cost[key]),
    ) / count;
  return { turns: each('turns'), failures: each('failures'), minutes: each('minutes') };
}

const sightedIn = ({ evidence }: Proposal) => new Set(evidence.map(keyOf));

/** What was spent from a skill's use until the owner next spoke. */
function spentOn(pantry: Pantry, use: SkillUse, actions: readonly PastAction[]): Cost & { isOnRecord: boolean } {
  const promptAfter = (at: number) => nextPromptAt(openIndex(pantry), { ...use, at });
  const until = promptAfter(use.at);
  const work = actions.filter(({ at }) => at >= use.at && at < until);
  // A skill that is the first thing done after a prompt was asked for, in whatever words.
  const lastAction = actions.findLast(({ at }) => at < use.at);
  const wasAsked = use.byOwner || !lastAction || promptAfter(lastAction.at) <= use.at;
  return {
    turns: Number(wasAsked),
    failures: work.filter(({ failed }) => failed).length,
    minutes: activeMinutes([use, ...work].map(({ at }) => at)),
    isOnRecord: work.length > 0,
  };
}

/** It goes well if the skill takes the request, and does not fail as much as the agent did without it. */
export function skillJudge(pantry: Pantry, proposal: Proposal, uses: readonly SkillUse[], actionsOf: ActionsOf): Judge {
  const sighted = sightedIn(proposal);
  const firstUses = uniqueBy(uses, keyOf);
  const helped = firstUses.filter((use) => sighted.has(keyOf(use))).map((use) => spentOn(pantry, use, actionsOf(use)));
  const usual = costOfOne(proposal, helped);
  return (session) => {
    const wasAsked = sighted.has(keyOf(session));
    const use = firstUses.find((one) => keyOf(one) === keyOf(session));
    // A skill that was there already had its own uses. New words in its description are for the owner's request.
    if (!wasAsked && (!use || proposal.change.type === 'use-existing')) return null;
    if (!use) return { wentBadly: true, spared: NOTHING };

    const { turns, failures, minutes, isOnRecord } = spentOn(pantry, use, actionsOf(session));
    // With no work on record, as when a child did it, its cost is unknown.
    const work = isOnRecord ? { failures: usual.failures - failures, minutes: usual.minutes - minutes } : NOTHING;
    return {
      wentBadly: failures > 0 && failures >= usual.failures,
      spared: { ...work, turns: wasAsked ? 0 : 1 - turns },
    };
  };
}

/** A lesson arrives with its error, so it cannot prevent the first. It goes well if there is no second. */
export function errorJudge(errors: string[], actionsOf: ActionsOf): Judge {
  const matches = matcherOf(toTriggers({ errors }));
  return (session) => {
    const met = actionsOf(session).filter(
      ({ failed, detail }) => failed && matches({ on: 'error', text: detail ?? '' }),
    );
    return met.length === 0 ? null : { wentBadly: met.length > 1, spared: { ...NOTHING, failures: 1 } };
  };
}

/** It goes well if the agent did what the rule is about, and the pattern did not show. */
export function ruleJudge(proposal: Proposal, actionsOf: ActionsOf): Judge {
  const [sighted, usual, cameUp] = [sightedIn(proposal), costOfOne(proposal), situationOf(proposal, actionsOf)];
  // The work that followed a typed correction may have had to be done anyway.
  const spared = usual.turns > 0 ? { ...NOTHING, turns: usual.turns } : usual;
  return (session, period) => {
    const wentBadly = sighted.has(keyOf(session));
    // An earlier sighting outside the situation would make the old rate look worse than the same test finds it now.
    const counts = wentBadly && (period === 'after' || actionsOf(session).length === 0);
    return counts || cameUp(session) ? { wentBadly, spared } : null;
  };
}
