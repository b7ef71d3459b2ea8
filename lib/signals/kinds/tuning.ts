import { type Outcome, withoutUndone } from '../outcomes/outcome';

export const MIN_SESSIONS = 3;

export interface Tuning {
  /** The sessions that a pattern needs to become a proposal. */
  threshold: number;
  /** Closer matching. */
  strict: boolean;
}

/** The tuning in force, and the one that the owner has set to start later. */
export function tuningOf(
  outcomes: readonly Outcome[],
  kind: string,
  now: number,
): { current: Tuning; next: (Tuning & { from: string }) | null } {
  const tunings = withoutUndone(outcomes).flatMap(
    (line) => (line.event === 'tuned' && line.kind === kind && line.tuning) || [],
  );
  const started = tunings.findLast(({ from }) => Date.parse(from) <= now);
  const latest = tunings.at(-1);
  return {
    current: { threshold: Math.max(MIN_SESSIONS, started?.threshold ?? 0), strict: started?.strict ?? false },
    next: latest && latest !== started ? latest : null,
  };
}
