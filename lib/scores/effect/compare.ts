// The occasions before a change against those since, and what the difference saved.
import { DAY } from '@/lib/base/time';
import type { Cost } from '@/lib/signals/proposals/cost';
import type { OwnSession } from '../own-sessions';
import { isBetter, type Tally } from './chance';
import type { Judge, Occasion } from './occasions';

/** Only the latest occasions are the baseline: a habit that had already faded was not ended by the change. */
const BASELINE = 10;
/** On each side of the change. It bounds the work for a page. */
const SESSIONS_READ = 100;
const LATELY = { bad: 3, of: 5 };

type Dated = Occasion & { at: number };

export interface Comparison {
  before: Tally;
  after: Tally;
  isBetter: boolean;
  saved: Cost;
  savedLastWeek: Cost;
}

const tally = (occasions: readonly Occasion[]): Tally => ({
  bad: occasions.filter(({ wentBadly }) => wentBadly).length,
  of: occasions.length,
});

/** Newest first. */
function occasionsIn(sessions: readonly OwnSession[], judge: (session: OwnSession) => Occasion | null, most: number) {
  const occasions: Dated[] = [];
  for (const session of sessions.toSorted((a, b) => b.startedAt - a.startedAt).slice(0, SESSIONS_READ)) {
    const occasion = judge(session);
    if (occasion && occasions.push({ ...occasion, at: session.startedAt }) === most) break;
  }
  return occasions;
}

/** Only the good occasions beyond those that the old rate would have given are the change's. Rounded down. */
function savedIn(occasions: readonly Occasion[], before: Tally): Cost {
  const good = occasions.filter(({ wentBadly }) => !wentBadly).map(({ spared }) => spared);
  const gained = Math.max(0, good.length - occasions.length * (1 - before.bad / Math.max(1, before.of)));
  const total = (key: keyof Cost) => {
    const sum = good.reduce((all, cost) => all + cost[key], 0);
    return Math.max(0, Math.floor((sum * gained) / Math.max(1, good.length) + 1e-9));
  };
  return { turns: total('turns'), failures: total('failures'), minutes: total('minutes') };
}

export function compare(
  judge: Judge,
  sessions: Record<'before' | 'after', readonly OwnSession[]>,
  now: number,
): Comparison {
  const earlier = occasionsIn(sessions.before, (session) => judge(session, 'before'), BASELINE);
  const later = occasionsIn(sessions.after, (session) => judge(session, 'after'), Infinity);
  const [before, after] = [tally(earlier), tally(later)];
  // A pattern is proposed because it has just been seen, so one of its sightings proves nothing about its rate.
  const unselected = before.bad > 0 ? { bad: before.bad - 1, of: before.of - 1 } : before;
  return {
    before,
    after,
    isBetter: isBetter(unselected, after) && tally(later.slice(0, LATELY.of)).bad < LATELY.bad,
    saved: savedIn(later, unselected),
    savedLastWeek: savedIn(
      later.filter(({ at }) => now - at < 7 * DAY),
      unselected,
    ),
  };
}
