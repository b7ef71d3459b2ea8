import type { Occurrence, Pattern } from '@/harvest/drafting/pattern';
import type { History, HistorySession } from '@/harvest/kinds/detector';
import { compareText } from '@/lib/base/collections';
import { stableId } from '@/lib/base/files/ids';
import { sessionKey } from '@/lib/history/sessions/key';
import { type Cost, totalCost } from '@/lib/signals/proposals/cost';

/** An occurrence, placed in the session that it counts for. */
export interface Sighting extends Omit<Occurrence, 'pattern' | 'cost' | 'quoteInContext'> {
  /** For its line of the ledger, which may be worded only when it is asked for. */
  occurrence: Pick<Occurrence, 'pattern' | 'quoteInContext'>;
  /** All the occurrences in its session, which all add to the cost. */
  repeats: Pick<Occurrence, 'cost'>[];
  signal: string;
  /** Whether the ledger had it before this harvest. */
  isLogged: boolean;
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
  /** Scripted runs together count as one. */
  sessions: number;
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

/** The kind is no part of the id, so that a pattern keeps its proposal if a later look files it under another. */
export const signalOf = ({ signal, source }: Occurrence) => signal ?? stableId('signal', source);

const byTime = (a: Sighting, b: Sighting) => a.at - b.at || compareText(a.signal, b.signal);

export function candidateOf(base: Pick<Candidate, 'kind' | 'draft'>, sightings: Sighting[]): Candidate {
  const typed = sightings.filter(({ scripted }) => !scripted).length;
  return { kind: base.kind, draft: base.draft, sightings, sessions: typed + Number(typed < sightings.length) };
}

/** In each session, the occurrence that is already in the ledger stands for it, else the first. */
export function toCandidate(history: History, kind: string, pattern: Pattern, logged: ReadonlySet<string>): Candidate {
  const chosen = new Map<HistorySession, Sighting>();
  for (const occurrence of pattern.occurrences) {
    const session = countingSession(history, occurrence);
    if (!session) continue;
    const { source, harness, at, quote } = occurrence;
    const rival = chosen.get(session);
    const repeats = rival?.repeats ?? [];
    repeats.push(occurrence);
    if (rival && rival.at < at && rival.isLogged) continue;
    const signal = signalOf(occurrence);
    const { id, project, scripted, startedAt } = session;
    const sighting = {
      source,
      signal,
      isLogged: logged.has(signal),
      harness,
      session: id,
      at,
      occurrence,
      repeats,
      quote,
      project,
      scripted,
      sessionStart: startedAt,
    };
    const isBetter = !rival || (Number(rival.isLogged) - Number(sighting.isLogged) || byTime(sighting, rival)) < 0;
    if (isBetter) chosen.set(session, sighting);
  }
  return candidateOf(
    { kind, draft: (occurrences, project) => pattern.draft(occurrences, project) },
    [...chosen.values()].sort(byTime),
  );
}

export function costOf(sightings: readonly Sighting[]): Cost {
  return totalCost(sightings.flatMap(({ repeats }) => repeats.map(({ cost }) => cost)));
}

/** The one project that all of them are in, else `null` for user scope. */
export function scopeOf(sightings: readonly { project: string | null }[]): string | null {
  const project = sightings[0]?.project ?? null;
  return sightings.every((sighting) => sighting.project === project) ? project : null;
}
