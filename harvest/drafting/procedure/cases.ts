// The episodes of a pattern, and which of the things done in them belong to it.
import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import { type Clause, clausesOf } from '@/harvest/text/clauses';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { once } from '@/lib/base/remember';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import type { Episode } from '@/lib/history/episodes/episode';
import { readEpisode } from '@/lib/history/episodes/read';
import type { Mention } from '../quotes/evidence';
import { type Action, actionsIn } from './actions';

const RECENT = 24;
/** In actions. What every one of such short episodes has is no accident. */
const BRIEF = 12;
const MAX_FOCUSED_LENGTH = 300;
const HOST_ACTION = /^(?:gh|glab) (\w+) (create|merge|close|delete)\b/;
export const CHECK =
  /^(?!gh |git )[^/]*(?:^| )(?:test|lint|check|typecheck|verify|vet|clippy|tsc|eslint|ruff|mypy|pytest|jest|vitest|rspec|prek|pre-commit)(?:$|[ :])/;
const LOOKUP = /^gh (?:api|run view|label list)/;
const SENDS = /^gh api .*(?:-X|--method|-[fF]|--input) /;
const FOLDERS = 'select coalesce(checkout, project, cwd), project from sessions where id = ? and harness = ?';

/** One time that the request was made. */
export interface Case {
  mention: Mention;
  episode: Episode;
  actions: Action[];
  /** What the owner asked for next. */
  following: Clause[];
  /** Whether the prompt asked for nothing else, so that all that followed was for this request. */
  isFocused: boolean;
}

const asksForWork = ({ mood, job, action }: Clause) => job !== '' || (mood === 'request' && action !== '');

/** A slash command or a "thanks" that set off no work does not come between two requests. */
function requestsAfter(db: Db, session: string, { next }: Episode, reach = 3): Clause[] {
  if (!next || reach === 0) return [];
  const clauses = next.form === 'prompt' ? clausesOf(next.text) : [];
  if (clauses.length > 0) return clauses.filter(({ mood }) => mood === 'request');
  const between = readEpisode(db, { ...next, session });
  return between?.events.length === 0 ? requestsAfter(db, session, between, reach - 1) : [];
}

export function casesOf(db: Db, mentions: readonly Mention[]): Case[] {
  const recent = mentions.filter(({ turn }) => !turn.logged).slice(-RECENT);
  return recent.flatMap((mention) => {
    const { turn, clauses } = mention;
    const episode = readEpisode(db, turn);
    if (!episode) return [];
    const { text } = episode.prompt;
    const isOwn = ({ index }: Clause) => clauses.some(({ clause }) => clause.index === index);
    const isFocused = text.length <= MAX_FOCUSED_LENGTH && clausesOf(text).filter(asksForWork).every(isOwn);
    const folders = prepared<(string | null)[]>(db, FOLDERS).raw().get(turn.session, turn.harness) ?? [];
    const roots = folders.filter((folder) => folder !== null);
    // Most rules never look at them.
    const actions = once(() => actionsIn(episode, roots));
    return {
      mention,
      episode,
      isFocused,
      get following() {
        return requestsAfter(db, turn.session, episode);
      },
      get actions() {
        return actions();
      },
    };
  });
}

export function sessionsOf(cases: readonly Case[]): number {
  return new Set(cases.map(({ mention }) => mention.turn.sessionKey)).size;
}

/** What was done in one case. */
export interface Use<Done extends Action = Action> {
  of: Case;
  action: Done;
}

/** The first use in each case of each key. */
export function usesIn<Done extends Action>(
  cases: readonly Case[],
  pick: (action: Action) => action is Done,
  keyOf: (action: Done) => string = ({ key }) => key,
): Map<string, Use<Done>[]> {
  const uses = cases.flatMap((of) => uniqueBy(of.actions.filter(pick), keyOf).map((action) => ({ of, action })));
  return groupBy(uses, ({ action }) => keyOf(action));
}

/** Tells the pattern's own steps from other work that happened to follow it. */
export class Support {
  private readonly answered: Case[];
  private readonly focused: Case[];
  private readonly subject: Set<string>;
  private readonly jobs: Set<string>;

  /** `request` is the request in words, such as its title. */
  constructor(cases: readonly Case[], request: string) {
    this.answered = cases.filter(({ actions }) => actions.length > 0);
    this.focused = this.answered.filter(({ isFocused }) => isFocused);
    this.subject = stemsOf(request.replace(/pull request/gi, 'pr'));
    this.jobs = new Set(cases.flatMap(({ mention }) => mention.clauses.map(({ clause }) => clause.job)));
  }

  /** Whether a command or path has a word of the request. */
  isOnSubject(name: string): boolean {
    const [, noun, verb] = HOST_ACTION.exec(name.replace('git checkout -b', 'gh branch create')) ?? [];
    if (!verb) return shareHeld(stemsOf(name), this.subject) > 0;
    // To create an issue is not to close one, or to create a branch.
    const job = clausesOf(`${verb} the ${noun}`)[0]?.job;
    return (!!job && this.jobs.has(job)) || shareHeld(stemsOf(`${verb} ${noun}`), this.subject) === 1;
  }

  /**
   * A step followed most of the prompts that asked for nothing else. Where other things were asked for too, only its
   * name can show which request it served.
   */
  holds(name: string, uses: readonly Use[]): boolean {
    const all = uses.map(({ of }) => of);
    const alone = all.filter(({ isFocused }) => isFocused);
    const share = all.length / this.answered.length;
    const sessions = sessionsOf(all);
    if (this.isOnSubject(name) && (sessions >= 3 ? share >= 0.4 : sessions === 2 && share >= 0.6)) return true;
    // This is the very thing that was asked for, though the agent may seldom have got so far.
    if (HOST_ACTION.test(name) && this.isOnSubject(name) && all.length > 1) return true;
    // Which checks and look-ups are needed depends on the case, and one more does no harm.
    const isOften =
      sessionsOf(alone) >= Math.max(3, this.focused.length / 4) || (sessions >= 4 && share >= 0.25 && alone.length > 0);
    if (
      isOften &&
      (CHECK.test(name) || LOOKUP.test(name)) &&
      uses.every(({ action }) => action.type === 'command' && !SENDS.test(action.text))
    )
      return true;
    const isBrief = all.every(({ actions }) => actions.length <= BRIEF);
    if (isBrief && share === 1 && sessions >= 3) return true;
    const isMostly = alone.length >= this.focused.length * 0.6 && sessionsOf(alone) >= 2;
    return isMostly && (sessionsOf(alone) >= 3 || (share >= 0.6 && (sessions >= 3 || share === 1)));
  }
}
