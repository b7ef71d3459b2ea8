import type { Verdict } from './outcome';

export type VerdictCounts = Record<Verdict, number>;

/** Below this many verdicts, a precision is shown with its interval. */
const SMALL_SAMPLE = 30;

const Z_95 = 1.959964;

export function countVerdicts(verdicts: readonly { event: Verdict }[]): VerdictCounts {
  const counts = { accepted: 0, edited: 0, rejected: 0, ignored: 0 };
  for (const { event } of verdicts) counts[event]++;
  return counts;
}

/** `null` out of nothing, which is not the same as zero. */
export function rate(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

/** The 95% Wilson score interval, which stays honest for small samples and at the extremes. */
export function wilsonInterval(part: number, whole: number): [number, number] | null {
  if (whole === 0) return null;
  const share = part / whole;
  const spread = Z_95 ** 2 / whole;
  const centre = (share + spread / 2) / (1 + spread);
  const margin = (Z_95 * Math.sqrt((share * (1 - share)) / whole + spread / (4 * whole))) / (1 + spread);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

export function precisionOf({ accepted, edited, rejected, ignored }: VerdictCounts) {
  const kept = accepted + edited;
  const verdicts = kept + rejected + ignored;
  return {
    verdicts,
    precision: rate(kept, verdicts),
    interval: verdicts < SMALL_SAMPLE ? wilsonInterval(kept, verdicts) : null,
  };
}
