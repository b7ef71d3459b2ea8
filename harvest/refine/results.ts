import { append, groupBy, unique } from '@/lib/base/collections';
import { sessionKey } from '@/lib/history/sessions/key';
import { type LineOf, linesOfType, type RefinedLine } from '@/lib/signals/refined/log';

export interface RefinedPattern extends LineOf<'pattern'> {
  /** In the order of their lines. The first in a session stands for it, so that its signal stays the same. */
  sightings: LineOf<'sighting'>[];
  /** Newest first. */
  wordings: LineOf<'wording'>[];
  /** The moments that the model took out, by `momentKey`. */
  refused: ReadonlySet<string>;
}

/** What the lines of refine's log add up to. */
export interface Results {
  lines: readonly RefinedLine[];
  patterns: RefinedPattern[];
  bySignal: ReadonlyMap<string, RefinedPattern[]>;
  /** By `momentKey`. */
  byMoment: ReadonlyMap<string, RefinedPattern[]>;
  /** By `sessionKey`: the time of the last prompt that was answered for. */
  readUntil: ReadonlyMap<string, number>;
}

export const momentKey = ({ session, at }: { session: string; at: number }) => `${at} ${session}`;

export function resultsOf(lines: readonly RefinedLine[]): Results {
  const byPattern = groupBy(lines, (line) => ('pattern' in line ? line.pattern : null));
  const patterns = linesOfType(lines, 'pattern').flatMap((line) => {
    const own = byPattern.get(line.pattern) ?? [];
    if (own.some(({ type }) => type === 'merged')) return [];
    const refused = new Set(linesOfType(own, 'no-sighting').map(momentKey));
    const sightings = linesOfType(own, 'sighting').filter((sighting) => !refused.has(momentKey(sighting)));
    return { ...line, sightings, wordings: linesOfType(own, 'wording').reverse(), refused };
  });
  const read = linesOfType(lines, 'read').map(
    ({ harness, session, at }) => [sessionKey(harness, session), at] as const,
  );
  const indexBy = (keyOf: (sighting: LineOf<'sighting'>) => string) => {
    const index = new Map<string, RefinedPattern[]>();
    for (const pattern of patterns) for (const key of unique(pattern.sightings.map(keyOf))) append(index, key, pattern);
    return index;
  };
  return {
    lines,
    patterns,
    bySignal: indexBy(({ signal }) => signal),
    byMoment: indexBy(momentKey),
    readUntil: new Map(read),
  };
}

/** The pattern behind some sightings: the one that shares most of their signals. A single shared one may be chance. */
export function patternBehind({ bySignal }: Results, signals: readonly string[]): RefinedPattern | undefined {
  const hits = groupBy(
    signals.flatMap((signal) => bySignal.get(signal) ?? []),
    (pattern) => pattern,
  );
  return [...hits.values()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length)[0]?.[0];
}
