import { groupBy } from '@/lib/base/collections';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';

/** A model that copies a quote may still change its case, spacing and quotation marks. */
const plain = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s"'`‘’“”]+/g, '');

/** Whether the text holds the quote, in which an ellipsis may stand for words that were left out. */
export function isQuoteOf(quote: string, text: string): boolean {
  const parts = plain(quote).split('...').filter(Boolean);
  const whole = plain(text);
  let from = 0;
  for (const part of parts) {
    const at = whole.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return parts.join('').length > 1;
}

interface Quoted {
  session: string;
  at: number;
  quote: string;
}

/** Whether both quote the same part of one prompt. A prompt can hold several requests. */
export function isSameSaying(a: Quoted, b: Quoted): boolean {
  if (a.at !== b.at || a.session !== b.session) return false;
  if (isQuoteOf(a.quote, b.quote) || isQuoteOf(b.quote, a.quote)) return true;
  const [one, other] = [stemsOf(a.quote), stemsOf(b.quote)];
  return Math.max(shareHeld(one, other), shareHeld(other, one)) > 0.5;
}

export const countSessionsOf = (sayings: readonly { session: string }[]) =>
  new Set(sayings.map(({ session }) => session)).size;

/** In how many sessions `some` have a saying that `others` have too. */
export function sessionsShared(some: readonly Quoted[], others: readonly Quoted[]): number {
  const byTime = groupBy(others, ({ at }) => at);
  return countSessionsOf(some.filter((one) => byTime.get(one.at)?.some((other) => isSameSaying(one, other))));
}
