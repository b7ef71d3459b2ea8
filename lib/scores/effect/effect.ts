import fs from 'node:fs';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { sessionKey } from '@/lib/history/sessions/key';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import { countSessions, isAccepted, type Proposal } from '@/lib/signals/proposals/proposal';
import { type OwnSession, ownSessions } from '../own-sessions';
import { findChange, type MadeChange } from './find-change';
import { type SkillUse, skillUsesOf } from './skill-uses';

export const SESSIONS_TO_TELL = 5;
const RELAPSE_SESSIONS = 3;

export type EffectState = 'not-applied' | 'too-early' | 'worked' | 'unused' | 'relapsed' | 'unclear';

export interface Period {
  /** The sessions in which the pattern showed. */
  hits: number;
  sessions: number;
}

export interface Effect {
  state: EffectState;
  before: Period;
  after: Period;
  skillUses: number;
  /** The skill that carries the change, if one does. */
  skill: string | null;
  /** Sessions since the change that repeated the pattern without the skill. */
  repeats: number;
  /** Sessions since the change whose transcript is lost, so that a use of the skill would not show. */
  unread: number;
}

const keyOf = ({ harness, session }: { harness: string; session: string }) => sessionKey(harness, session);

function stateOf(change: MadeChange | null, figures: Omit<Effect, 'state'>): EffectState {
  const { before, after, skillUses, repeats, unread } = figures;
  if (!change) return 'not-applied';
  if (repeats >= RELAPSE_SESSIONS) return 'relapsed';
  if (after.sessions < SESSIONS_TO_TELL) return 'too-early';
  if (change.skill && skillUses === 0) return after.sessions - unread < SESSIONS_TO_TELL ? 'unclear' : 'unused';
  const rateHalved = repeats / after.sessions <= before.hits / Math.max(1, before.sessions) / 2;
  return rateHalved ? 'worked' : 'unclear';
}

/**
 * A skill that the owner made may be days younger than the verdict. A checkout renews a file's date, so the date
 * counts only if a session has run since, and never past the skill's first use.
 */
function startOf(
  { at, fileMadeAt = at }: MadeChange,
  sessions: readonly OwnSession[],
  uses: readonly SkillUse[],
): number {
  if (!sessions.some(({ lastAt }) => lastAt >= fileMadeAt)) return at;
  const usedIn = new Set(uses.map(keyOf));
  const madeAt = sessions.reduce(
    (time, session) => (usedIn.has(keyOf(session)) ? Math.min(time, session.startedAt - 1) : time),
    fileMadeAt,
  );
  return Math.max(at, madeAt);
}

function measure(
  proposal: Proposal,
  change: MadeChange | null,
  sessions: readonly OwnSession[],
  uses: readonly SkillUse[],
): Effect {
  const inScope = sessions.filter(({ project }) => proposal.project === null || project === proposal.project);
  const scopeKeys = new Set(inScope.map(keyOf));
  const allUses = uses.filter((use) => use.skill === change?.skill && scopeKeys.has(keyOf(use)));
  const since = change ? startOf(change, inScope, allUses) : Date.parse(proposal.decidedAt ?? '');
  // A session that was already running had not loaded the change.
  const later = inScope.filter(({ startedAt }) => startedAt > since);
  const laterKeys = new Set(later.map(keyOf));
  const laterHits = proposal.evidence.filter((sighting) => laterKeys.has(keyOf(sighting)));

  const skillUses = allUses.filter(({ at }) => at > since);
  const usedIn = new Set(skillUses.map(keyOf));
  const earlierHits = countSessions(proposal.evidence.filter((sighting) => !laterKeys.has(keyOf(sighting))));
  const figures = {
    before: {
      hits: earlierHits,
      sessions: Math.max(earlierHits, countSessions(inScope.filter(({ startedAt }) => startedAt <= since))),
    },
    after: { hits: countSessions(laterHits), sessions: countSessions(later) },
    skillUses: skillUses.length,
    skill: change?.skill ?? null,
    repeats: countSessions(laterHits.filter((sighting) => !usedIn.has(keyOf(sighting)))),
    unread: countSessions(later.filter(({ transcribedUntil }) => transcribedUntil === null)),
  };
  return { state: stateOf(change, figures), ...figures };
}

/** What followed each accepted proposal, by its id. */
export function effectsOf(pantry: Pantry, { proposals, lives }: ProposalBoard): Map<string, Effect> {
  const accepted = proposals.filter(isAccepted);
  if (accepted.length === 0) return new Map();
  const sessions = ownSessions(pantry);
  const uses = skillUsesOf(pantry);
  // The change may be in any clone of the project.
  const changeOf = (proposal: Proposal) =>
    (proposal.project === null ? [] : clonesOf(pantry).of(proposal.project))
      .filter((clone) => clone !== proposal.project && fs.existsSync(clone))
      .reduce(
        (found, project) =>
          found ?? findChange(pantry, { ...proposal, project, projects: [project] }, lives.get(proposal.id)),
        findChange(pantry, proposal, lives.get(proposal.id)),
      );
  return new Map(accepted.map((proposal) => [proposal.id, measure(proposal, changeOf(proposal), sessions, uses)]));
}
