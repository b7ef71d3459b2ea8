import { compareText, unique, uniqueBy } from '@/lib/collections/collections';
import { stableId } from '@/lib/files/ids';
import { sessionKey } from '@/lib/sessions/key';
import type { History, HistorySession, Occurrence, Pattern } from '../detector';

/** An occurrence, placed in the session that it counts for. */
export interface Sighting extends Occurrence {
  signal: string;
  project: string | null;
  scripted: boolean;
  sessionStart: number;
}

/** A pattern on its way to the ledger and perhaps a proposal. */
export interface Candidate {
  kind: string;
  draft: Pattern['draft'];
  /** One for each session, oldest first. */
  sightings: Sighting[];
}

const MAX_NESTING = 20;

/** A child adds no sighting. A signal that its agent logged counts for the session that spawned it. */
function countingSession({ sessions }: History, occurrence: Occurrence): HistorySession | undefined {
  let session = sessions.get(sessionKey(occurrence.harness, occurrence.session));
  for (let depth = 0; session?.parent && occurrence.signal && depth < MAX_NESTING; depth++) {
    session = sessions.get(sessionKey(session.harness, session.parent));
  }
  return session?.parent ? undefined : session;
}

const byTime = (a: Sighting, b: Sighting) => a.at - b.at || compareText(a.signal, b.signal);

/** In each session, the occurrence that is already in the ledger stands for it, else the first. */
export function toCandidate(history: History, kind: string, pattern: Pattern, logged: ReadonlySet<string>): Candidate {
  const placed = pattern.occurrences.flatMap((occurrence): Sighting[] => {
    const session = countingSession(history, occurrence);
    if (!session) return [];
    // The kind is no part of the id, so that a pattern keeps its proposal if a later look files it under another.
    const signal = occurrence.signal ?? stableId('signal', occurrence.source);
    const { id, project, scripted, startedAt } = session;
    return [{ ...occurrence, signal, session: id, project, scripted, sessionStart: startedAt }];
  });
  placed.sort((a, b) => Number(logged.has(b.signal)) - Number(logged.has(a.signal)) || byTime(a, b));
  const sightings = uniqueBy(placed, ({ harness, session }) => sessionKey(harness, session)).sort(byTime);
  return { kind, draft: (occurrences, project) => pattern.draft(occurrences, project), sightings };
}

/** The one project that all of them are in, else `null` for user scope. */
export function scopeOf(sightings: readonly { project: string | null }[]): string | null {
  const projects = unique(sightings.map(({ project }) => project));
  return projects.length === 1 ? (projects[0] ?? null) : null;
}
