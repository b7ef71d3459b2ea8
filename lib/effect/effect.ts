import { eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import { openIndex } from '../pantry/index-db';
import type { Pantry } from '../pantry/pantry';
import type { Board } from '../proposals/board';
import { countSessions, isAccepted, type Proposal } from '../proposals/proposal';
import { type OwnSession, ownSessions } from '../scores/own-sessions';
import { sessionKey } from '../sessions/key';
import { findChange, type MadeChange } from './find-change';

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
}

interface SkillUse {
  harness: string;
  session: string;
  at: number;
  subject: string;
}

function stateOf(change: MadeChange | null, { before, after, skillUses, repeats }: Omit<Effect, 'state'>): EffectState {
  if (!change) return 'not-applied';
  if (repeats >= RELAPSE_SESSIONS) return 'relapsed';
  if (after.sessions < SESSIONS_TO_TELL) return 'too-early';
  if (change.skill && skillUses === 0) return 'unused';
  const rateHalved = repeats / after.sessions <= before.hits / Math.max(1, before.sessions) / 2;
  return rateHalved ? 'worked' : 'unclear';
}

function measure(
  proposal: Proposal,
  change: MadeChange | null,
  sessions: readonly OwnSession[],
  uses: readonly SkillUse[],
): Effect {
  const since = change?.at ?? Date.parse(proposal.decidedAt ?? '');
  const inScope = sessions.filter(({ project }) => proposal.project === null || project === proposal.project);
  const keyOf = ({ harness, session }: { harness: string; session: string }) => sessionKey(harness, session);
  // A session that was already running had not loaded the change.
  const later = inScope.filter(({ startedAt }) => startedAt > since);
  const laterKeys = new Set(later.map(keyOf));
  const laterHits = proposal.evidence.filter((sighting) => laterKeys.has(keyOf(sighting)));

  const scopeKeys = new Set(inScope.map(keyOf));
  // A harness may put a plugin's name in front of the skill's.
  const skillUses = uses.filter(
    (use) => use.at > since && use.subject.split(':').at(-1) === change?.skill && scopeKeys.has(keyOf(use)),
  );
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
  };
  return { state: stateOf(change, figures), ...figures };
}

/** What followed each accepted proposal, by its id. */
export function effectsOf(pantry: Pantry, { proposals, lives }: Board): Map<string, Effect> {
  const accepted = proposals.filter(isAccepted);
  if (accepted.length === 0) return new Map();
  const sessions = ownSessions(pantry);
  const { harness, session, at, subject } = events;
  const uses = openIndex(pantry)
    .select({ harness, session, at, subject })
    .from(events)
    .where(eq(events.type, 'skill'))
    .all();
  return new Map(
    accepted.map((proposal) => [
      proposal.id,
      measure(proposal, findChange(pantry, proposal, lives.get(proposal.id)), sessions, uses),
    ]),
  );
}
