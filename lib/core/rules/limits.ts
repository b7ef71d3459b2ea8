import { uniqueBy } from '@/lib/base/collections';
import type { Harness } from '@/lib/harness/harness';
import type { Rulebook } from './rulebook';

/** A harness that stops reading before the end of its rules. */
export interface Overrun {
  /** What is lost, for the owner. */
  what: string;
  fix: string;
}

export function overrunOf(book: Rulebook, harness: Harness): Overrun | null {
  const { limit } = book.sourcesOf(harness);
  if (!limit) return null;
  const files = uniqueBy(
    book.loadedBy(harness).filter(({ always }) => always),
    ({ text }) => text.trim(),
  );
  const bytes = files.reduce((sum, { file }) => sum + book.bytes(file), 0);
  if (bytes <= limit.bytes) return null;
  const names = files.map(({ file }) => file).join(' and ');
  const count = (n: number) => n.toLocaleString('en');
  return {
    what: `${harness.name} reads only the first ${count(limit.bytes)} of the ${count(bytes)} bytes of ${names}`,
    fix: `Shorten the rules, or ${limit.raise}.`,
  };
}
