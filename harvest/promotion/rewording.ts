// What the owner replaced in a plan's quotes, such as a client's name. It is worked out afresh, from each quote and the
// prompt behind it, so that the word itself is written nowhere.
import { diffWordsWithSpace } from 'diff';
import { literal } from '@/lib/base/regex';

const PLACEHOLDER = /\[(?:redacted|secret|email|phone|id|name)\]/;
const WORD = /[\p{L}\p{N}]/u;

export interface Rewording {
  from: RegExp;
  to: string;
}

/** As whole words where the script has any, and whatever the letter case. */
const asWords = (text: string, flags: string) =>
  new RegExp(`(?<![\\p{sc=Latin}\\d])${literal(text)}(?![\\p{sc=Latin}\\d])`, flags);

function differences(said: string, written: string): { from: string; to: string }[] {
  const found = [{ from: '', to: '' }];
  for (const { added, removed, value } of diffWordsWithSpace(said, written)) {
    const last = found.at(-1) ?? { from: '', to: '' };
    // The space between two replaced words belongs to the replacement.
    if (!added && !removed && value.trim() !== '') found.push({ from: '', to: '' });
    else Object.assign(last, { from: last.from + (added ? '' : value), to: last.to + (removed ? '' : value) });
  }
  return found.map(({ from, to }) => ({ from: from.trim(), to: to.trim() }));
}

/** Around what a tool said, a quote has the product's own words, and those differ between releases. */
const REPORTED =
  / failed with "(.*?)"\.(?: |$)|^A hook refused [^:]*: (?:this tool|no reason given|(.*))|^(?:Edited .*, and not|Worked on .* still calls) /;

function withoutOwnWords(quote: string): string {
  const match = REPORTED.exec(quote);
  return match ? (match[1] ?? match[2] ?? '') : quote;
}

export type Pairs = readonly { said: string; written: string }[];

/** The words that `pairs` show to be replaced or removed. Redaction is no rewording. */
function replacementsIn(pairs: Pairs): Map<string, string> {
  const changed = pairs
    .map(({ said, written }) => ({ said: withoutOwnWords(said), written: withoutOwnWords(written) }))
    .filter(({ said, written }) => said !== written && written !== '');
  return new Map(
    changed
      .flatMap(({ said, written }) => differences(said, written))
      .filter(({ from, to }) => WORD.test(from) && from.toLowerCase() !== to.toLowerCase())
      .filter(({ from, to }) => !PLACEHOLDER.test(from) && !PLACEHOLDER.test(to))
      .map(({ from, to }) => [from, to]),
  );
}

export function hasReplacedWords(pairs: Pairs): boolean {
  return [...replacementsIn(pairs).values()].some((to) => to !== '');
}

/** The replacements that hold for new quotes too, since no quote has the word any more. */
export function rewordingsIn(pairs: Pairs): Rewording[] {
  return [...replacementsIn(pairs)]
    .filter(([from]) => !pairs.some(({ written }) => asWords(from, 'u').test(written)))
    .sort(([a], [b]) => b.length - a.length)
    .map(([from, to]) => ({ from: asWords(from, 'giu'), to }));
}

export function reword(quote: string, rewordings: readonly Rewording[]): string {
  return rewordings
    .reduce((text, { from, to }) => text.replace(from, () => to), quote)
    .replace(/ {2,}/g, ' ')
    .trim();
}
