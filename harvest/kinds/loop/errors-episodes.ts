import { eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import { groupBy } from '@/lib/base/collections';
import { sessionKey } from '@/lib/history/sessions/key';
import type { History, HistorySession } from '../detector';
import { type Ending, errorEndingsAnalysis } from './errors-in';

/** An error in one session, and how it ended. */
export type Episode = Ending & { session: HistorySession };

export function outputOf({ db }: History, { id }: Episode): string {
  return db.select({ detail: events.detail }).from(events).where(eq(events.id, id)).get()?.detail ?? '';
}

/** For each error that two sessions or more got past, one episode a session, oldest first. */
export async function readEpisodes(history: History): Promise<Episode[][]> {
  const episodes = (await history.findings(errorEndingsAnalysis)).flatMap(({ session: id, found }) =>
    found.flatMap((ending) => {
      const session = history.sessions.get(sessionKey(ending.harness, id));
      return session && !session.parent ? Object.assign(ending, { session }) : [];
    }),
  );
  episodes.sort((a, b) => a.at - b.at);
  return [...groupBy(episodes, ({ signature }) => signature.key).values()].filter((same) => same.length > 1);
}
