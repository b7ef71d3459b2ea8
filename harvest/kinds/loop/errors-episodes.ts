import { eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { History, HistorySession } from '@/harvest/detector';
import { analyseSessions } from '@/harvest/session-cache';
import { groupBy } from '@/lib/collections/collections';
import { isLookingAround, stepsOf } from '@/lib/lessons/shell';
import { sessionKey } from '@/lib/sessions/key';
import { type Recovery, recoveryFrom } from './errors-fix';
import { type Signature, signatureOf, tellingLine } from './errors-signature';
import { type AgentStep, stepReader } from './steps';

/** A fix that takes more steps than this is a piece of work, and no longer something to pass on. */
const MAX_STEPS = 25;
/** How many of a session's sightings of one error are followed before giving up on it. */
const MAX_TRIES = 3;

interface Ending extends Recovery {
  /** The session's first sighting of the error, so that its signal stays the same as the transcript grows. */
  id: string;
  harness: string;
  at: number;
  command: string;
  signature: Signature;
}

/** An error in one session, and how it ended. */
export type Episode = Ending & { session: HistorySession };

/** Each error that a session got past. */
function endingsIn(agentSteps: readonly AgentStep[]): Ending[] {
  const signatures = agentSteps.map(({ failed, detail }) =>
    failed && detail ? signatureOf(tellingLine(detail) ?? '') : null,
  );
  const steps = agentSteps.map(({ type, subject, failed }, place) => ({
    type,
    subject,
    failed,
    signature: signatures[place]?.key,
  }));
  const failures = agentSteps.flatMap((step, place) => {
    const signature = signatures[place];
    return signature ? { step, place, signature } : [];
  });
  return [...groupBy(failures, ({ signature }) => signature.key).values()].flatMap((sightings) => {
    for (const { step, place, signature } of sightings.slice(0, MAX_TRIES)) {
      if (stepsOf(step.subject).every(isLookingAround)) continue;
      const recovery = recoveryFrom({ ...step, signature: signature.key }, steps.slice(place + 1, place + MAX_STEPS));
      const { id } = sightings[0]?.step ?? step;
      if (recovery) return { id, harness: step.harness, at: step.at, command: step.subject, signature, ...recovery };
    }
    return [];
  });
}

export function outputOf({ db }: History, { id }: Episode): string {
  return db.select({ detail: events.detail }).from(events).where(eq(events.id, id)).get()?.detail ?? '';
}

/** For each error that two sessions or more got past, one episode a session, oldest first. */
export function readEpisodes(history: History): Episode[][] {
  const readSteps = stepReader(history.db);
  const endings = analyseSessions(history, {
    name: 'errors',
    analyse: (session) => endingsIn(readSteps(session)),
  });
  const episodes = [...endings].flatMap(([id, inSession]) =>
    inSession.flatMap((ending) => {
      const session = history.sessions.get(sessionKey(ending.harness, id));
      return session && !session.parent ? Object.assign(ending, { session }) : [];
    }),
  );
  episodes.sort((a, b) => a.at - b.at);
  return [...groupBy(episodes, ({ signature }) => signature.key).values()].filter((same) => same.length > 1);
}
