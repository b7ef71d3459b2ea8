import fs from 'node:fs';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import type { ProposalBoard } from '@/lib/signals/proposals/board';
import type { Cost } from '@/lib/signals/proposals/cost';
import type { Life } from '@/lib/signals/proposals/life';
import { countSessions, isAccepted, type Proposal } from '@/lib/signals/proposals/proposal';
import { loadCouldShow } from '@/lib/signals/refined/could-show';
import { type OwnSession, ownSessions } from '../own-sessions';
import { type ActionsOf, actionReader, keyOf } from './actions';
import type { Tally } from './chance';
import { type Comparison, compare } from './compare';
import { findChange, type MadeChange } from './find-change';
import { type Force, forceOf, UNSEEN } from './in-force';
import { errorJudge, type Judge, NOTHING, ruleJudge, skillJudge } from './occasions';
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
  /** Sessions since the change that repeated the pattern with no help from its skill or lesson. */
  repeats: number;
  /** Sessions since the change whose transcript is lost, so that a use of the skill would not show. */
  unread: number;
  /** How the change reaches a session, and how many it has reached. */
  inForce: { by: Force['by']; sessions: number };
  /** The sessions in which the situation came up: the latest before the change, and those since. */
  occasions: { before: Tally; after: Tally };
  /** The first of the three things that `worked` takes that has not been seen. */
  missing: 'in-force' | 'occasion' | 'improvement' | null;
  /** Nothing, unless it worked. */
  saved: Cost;
  savedLastWeek: Cost;
}

/** What is read once for all proposals. */
interface Past {
  pantry: Pantry;
  sessions: readonly OwnSession[];
  uses: readonly SkillUse[];
  actionsOf: ActionsOf;
  couldShow(proposal: Proposal, session: string): boolean;
}

function stateOf({
  after,
  repeats,
  unread,
  inForce,
  missing,
  skill,
}: Omit<Effect, 'state' | 'saved' | 'savedLastWeek'>): EffectState {
  if (missing === null && after.sessions >= SESSIONS_TO_TELL) return 'worked';
  if (repeats >= RELAPSE_SESSIONS) return 'relapsed';
  if (after.sessions < SESSIONS_TO_TELL) return 'too-early';
  // A lesson that has not fired may only be waiting for its error.
  const isIdle = missing === 'in-force' && (skill !== null || inForce.by === 'loaded');
  return isIdle && after.sessions - unread >= SESSIONS_TO_TELL ? 'unused' : 'unclear';
}

function judgeOf(
  { pantry, actionsOf }: Past,
  proposal: Proposal,
  force: Force,
  uses: readonly SkillUse[] | null,
): Judge {
  if (uses) return skillJudge(pantry, proposal, uses, actionsOf);
  const errors = force.by === 'fired' && proposal.change.type === 'lesson' ? proposal.change.triggers.errors : [];
  return errors.length > 0 ? errorJudge(errors, actionsOf) : ruleJudge(proposal, actionsOf);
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

/** The change may be in any clone of the project. */
function inEachClone(pantry: Pantry, proposal: Proposal): Proposal[] {
  const others = (proposal.project === null ? [] : clonesOf(pantry).of(proposal.project))
    .filter((clone) => clone !== proposal.project && fs.existsSync(clone))
    .map((project) => ({ ...proposal, project, projects: [project] }));
  return [proposal, ...others];
}

function missingIn(sessionsReached: number, { after, isBetter }: Comparison): Effect['missing'] {
  if (sessionsReached === 0) return 'in-force';
  if (after.of === 0) return 'occasion';
  return isBetter ? null : 'improvement';
}

function measure(past: Past, proposal: Proposal, life: Life | undefined): Effect {
  const { pantry, sessions, uses } = past;
  const clones = inEachClone(pantry, proposal);
  const change = clones.reduce<MadeChange | null>((found, clone) => found ?? findChange(pantry, clone, life), null);
  const inScope = sessions.filter(
    ({ project, session }) =>
      (proposal.project === null || project === proposal.project) && past.couldShow(proposal, session),
  );
  const scopeKeys = new Set(inScope.map(keyOf));
  const allUses = uses.filter((use) => use.skill === change?.skill && scopeKeys.has(keyOf(use)));
  const since = change ? startOf(change, inScope, allUses) : Date.parse(proposal.decidedAt ?? '');
  // A session that was already running had not loaded the change.
  const later = inScope.filter(({ startedAt }) => startedAt > since);
  const earlier = inScope.filter(({ startedAt }) => startedAt <= since);
  const laterKeys = new Set(later.map(keyOf));
  const laterHits = proposal.evidence.filter((sighting) => laterKeys.has(keyOf(sighting)));
  const earlierHits = countSessions(proposal.evidence.filter((sighting) => !laterKeys.has(keyOf(sighting))));

  const skill = change?.skill ?? null;
  const forces = change ? clones.map((clone) => forceOf(pantry, clone, change, uses)) : [];
  const force = forces.find(({ reaches }) => later.some(reaches)) ?? forces[0] ?? UNSEEN;
  const reached = later.filter(force.reaches);
  const judge = reached.length > 0 ? judgeOf(past, proposal, force, skill ? allUses : null) : () => null;
  // A request that the skill failed to take counts against it. Scripted runs are copies of one another.
  const byOwner = (some: readonly OwnSession[]) => some.filter(({ scripted }) => !scripted);
  const compared = compare(judge, { before: byOwner(earlier), after: byOwner(skill ? later : reached) }, pantry.now());
  const handled = reached.filter((session) => skill || (force.by === 'fired' && !judge(session, 'after')?.wentBadly));
  const handledKeys = new Set(handled.map(keyOf));

  const figures = {
    before: { hits: earlierHits, sessions: Math.max(earlierHits, countSessions(earlier)) },
    after: { hits: countSessions(laterHits), sessions: countSessions(later) },
    skillUses: allUses.filter(({ at }) => at > since).length,
    skill,
    repeats: countSessions(laterHits.filter((sighting) => !handledKeys.has(keyOf(sighting)))),
    unread: countSessions(later.filter(({ transcribedUntil }) => transcribedUntil === null)),
    inForce: { by: force.by, sessions: countSessions(reached) },
    occasions: { before: compared.before, after: compared.after },
    missing: missingIn(reached.length, compared),
  };
  const state = change ? stateOf(figures) : 'not-applied';
  const { saved, savedLastWeek } = state === 'worked' ? compared : { saved: NOTHING, savedLastWeek: NOTHING };
  return { state, ...figures, saved, savedLastWeek };
}

/** What followed each accepted proposal, by its id. */
export function effectsOf(pantry: Pantry, { proposals, lives }: ProposalBoard): Map<string, Effect> {
  const accepted = proposals.filter(isAccepted);
  if (accepted.length === 0) return new Map();
  const past = {
    pantry,
    sessions: ownSessions(pantry),
    uses: skillUsesOf(pantry),
    couldShow: loadCouldShow(pantry),
    actionsOf: actionReader(pantry),
  };
  return new Map(accepted.map((proposal) => [proposal.id, measure(past, proposal, lives.get(proposal.id))]));
}
