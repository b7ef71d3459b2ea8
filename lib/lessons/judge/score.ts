import { groupBy, unique, uniqueBy } from '@/lib/base/collections';
import { type Counters, type Lesson, type Trigger, triggerKey } from '../files/lesson';
import type { Firing } from './firings';

export interface Tally extends Counters {
  notHelped: number;
  cannotTell: number;
  /** helped / (helped + not helped); `null` while no firing could be judged. */
  precision: number | null;
}

/** guess → confirmed note → note with a trigger → automated check. */
export const RUNGS = ['guess', 'confirmed', 'trigger', 'check'] as const;
export type Rung = (typeof RUNGS)[number];

export function rungOf({ status, check, triggers }: Lesson): Rung {
  if (status === 'guess') return 'guess';
  if (check) return 'check';
  return triggers.length > 0 ? 'trigger' : 'confirmed';
}

/** Looks up a lesson's firings, with those of the duplicates that it took in, oldest first. */
export function firingsByLesson(firings: readonly Firing[]): (lesson: Lesson) => Firing[] {
  const byId = groupBy(firings, ({ lesson }) => lesson);
  return ({ id, merged }) => {
    const all = unique([id, ...merged]).flatMap((each) => byId.get(each) ?? []);
    // Duplicates that fired in one session are one firing, and the owner's word on it stands.
    const ownerFirst = all.toSorted((a, b) => Number(b.judgedBy === 'owner') - Number(a.judgedBy === 'owner'));
    const kept = new Set(uniqueBy(ownerFirst, ({ harness, session }) => `${harness} ${session}`));
    return all.filter((firing) => kept.has(firing)).sort((a, b) => a.at - b.at);
  };
}

/** What the front matter counts beyond the log: a tally that someone kept by hand. */
export function countedByHand({ counters, logged }: Lesson): Counters {
  const fired = Math.max(0, counters.fired - logged.fired);
  return { fired, helped: Math.min(fired, Math.max(0, counters.helped - logged.helped)) };
}

export function tally(firings: readonly Firing[], byHand: Counters = { fired: 0, helped: 0 }): Tally {
  const count = (outcome: Firing['outcome']) => firings.filter((firing) => firing.outcome === outcome).length;
  const helped = count('helped') + byHand.helped;
  const notHelped = count('not-helped') + byHand.fired - byHand.helped;
  return {
    fired: firings.length + byHand.fired,
    helped,
    notHelped,
    cannotTell: count('cannot-tell'),
    precision: helped + notHelped > 0 ? helped / (helped + notHelped) : null,
  };
}

/** A trigger's share of its lesson's firings. A tally kept by hand belongs to a trigger only if it is the only one. */
export function tallyTrigger(lesson: Lesson, trigger: Trigger, firings: readonly Firing[]): Tally {
  const key = triggerKey(trigger);
  const own = firings.filter((firing) => firing.trigger === key);
  return tally(own, lesson.triggers.length === 1 ? countedByHand(lesson) : undefined);
}
