import { groupBy } from '@/lib/base/collections';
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
  return { lines, patterns, readUntil: new Map(read) };
}

/** The pattern behind some sightings: the one that shares most of their signals. A single shared one may be chance. */
export function patternBehind({ patterns }: Results, signals: readonly string[]): RefinedPattern | undefined {
  const wanted = new Set(signals);
  return patterns
    .map((pattern) => ({ pattern, shared: pattern.sightings.filter(({ signal }) => wanted.has(signal)).length }))
    .filter(({ shared }) => shared > 1)
    .sort((a, b) => b.shared - a.shared)[0]?.pattern;
}
