import { count } from 'drizzle-orm';
import { sessions } from '@/db/schema';
import { unique } from '@/lib/base/collections';
import { counted } from '@/lib/base/wording/counts';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { sessionKey } from '@/lib/history/sessions/key';
import { type Trigger, type TriggerLists, toTriggers } from '../files/lesson';
import { matcherOf } from '../fire/match';
import { inProject, pastMoments } from './history';

export interface PastFirings {
  /** The sessions in which it would have fired, once each. */
  fired: number;
  /** All sessions read in that scope. */
  sessions: number;
  triggers: (Trigger & { fired: number })[];
  /** The same, as a sentence for a preview. */
  summary: string;
}

/** How often these triggers would have fired over the sessions read so far, in a project or (`null`) in all. */
export function pastFirings(pantry: Pantry, project: string | null, lists: Partial<TriggerLists>): PastFirings {
  const db = openIndex(pantry);
  const triggers = toTriggers(lists);
  const moments = new Map(unique(triggers.map(({ on }) => on)).map((on) => [on, pastMoments(db, project, on)]));
  const firedIn = triggers.map((trigger) => {
    const fires = matcherOf([trigger]);
    const hits = moments.get(trigger.on)?.filter(({ text }) => fires({ on: trigger.on, text }));
    return unique((hits ?? []).map(({ harness, session }) => sessionKey(harness, session)));
  });
  const fired = unique(firedIn.flat()).length;
  const total = db.select({ total: count() }).from(sessions).where(inProject(project)).get()?.total ?? 0;
  return {
    fired,
    sessions: total,
    triggers: triggers.map((trigger, index) => ({ ...trigger, fired: firedIn[index]?.length ?? 0 })),
    summary: `Its trigger would have fired in ${fired} of ${counted(total, 'past session')}.`,
  };
}
