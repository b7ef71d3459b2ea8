import { and, eq, inArray, isNotNull, sql } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { History, HistorySession } from '@/harvest/detector';
import { groupBy, uniqueBy } from '@/lib/collections/collections';
import { isLookingAround, stepsOf } from '@/lib/lessons/shell';
import { sessionKey } from '@/lib/sessions/key';
import { type Recovery, recoveryFrom, type Step } from './errors-fix';
import { type Signature, signatureOf, tellingLine } from './errors-signature';

/** A fix that takes more steps than this is a piece of work, and no longer something to pass on. */
const MAX_STEPS = 25;
/** How many of a session's sightings of one error are followed before giving up on it. */
const MAX_TRIES = 3;

interface Failure {
  id: string;
  session: HistorySession;
  at: number;
  command: string;
  output: string;
  signature: Signature;
}

/** An error in one session, and how it ended. */
export type Episode = Failure & Recovery;

function readFailures({ db, sessions }: History): Failure[] {
  const { id, harness, session, at, subject, detail } = events;
  const rows = db
    .select({ id, harness, session, at, subject, detail })
    .from(events)
    .where(and(eq(events.failed, true), isNotNull(detail)))
    .orderBy(at, events.seq)
    .all();
  const signatures = new Map<string, Signature | null>();
  return rows.flatMap((row) => {
    const session = sessions.get(sessionKey(row.harness, row.session));
    if (!session || session.parent) return [];
    const line = tellingLine(row.detail ?? '') ?? '';
    if (!signatures.has(line)) signatures.set(line, signatureOf(line));
    const signature = signatures.get(line);
    return signature
      ? [{ id: row.id, session, at: row.at, command: row.subject, output: row.detail ?? '', signature }]
      : [];
  });
}

/** Reads a session's commands and edits, once. `keys` has the signature of each failed one, by its id. */
function stepReader({ db }: History, keys: ReadonlyMap<string, string>) {
  const query = db
    .select({ id: events.id, type: events.type, subject: events.subject, failed: events.failed })
    .from(events)
    .where(
      and(
        eq(events.session, sql.placeholder('id')),
        eq(events.harness, sql.placeholder('harness')),
        inArray(events.type, ['command', 'edit']),
      ),
    )
    .orderBy(events.at, events.seq)
    .prepare();
  const known = new Map<HistorySession, (Step & { id: string })[]>();
  return (session: HistorySession) => {
    const read = () => query.all({ ...session }).map((row) => ({ ...row, signature: keys.get(row.id) }));
    const steps = known.get(session) ?? read();
    known.set(session, steps);
    return steps;
  };
}

/** For each error that two sessions or more got past, one episode a session, oldest first. */
export function readEpisodes(history: History): Episode[][] {
  const failures = readFailures(history);
  const keys = new Map(failures.map(({ id, signature }) => [id, signature.key]));
  const stepsIn = stepReader(history, keys);

  const firstEpisode = (sightings: Failure[]): Episode[] => {
    for (const failure of sightings.slice(0, MAX_TRIES)) {
      if (stepsOf(failure.command).every(isLookingAround)) continue;
      const steps = stepsIn(failure.session);
      const place = steps.findIndex(({ id }) => id === failure.id);
      const [failing, ...after] = steps.slice(place, place + MAX_STEPS);
      const recovery = failing ? recoveryFrom(failing, after) : null;
      // The session's first sighting names the episode, so that its signal stays the same as the transcript grows.
      if (recovery) return [{ ...failure, ...recovery, id: sightings[0]?.id ?? failure.id }];
    }
    return [];
  };
  return [...groupBy(failures, ({ signature }) => signature.key).values()]
    .filter((same) => uniqueBy(same, ({ session }) => session).length > 1)
    .map((same) => [...groupBy(same, ({ session }) => session).values()].flatMap(firstEpisode))
    .filter((episodes) => episodes.length > 1);
}
