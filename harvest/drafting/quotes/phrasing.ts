import { languageOf } from '@/harvest/text/languages';
import type { Slot } from '@/harvest/text/lexicon';
import { parseSentence } from '@/harvest/text/parse';
import { hasAnyRole, type Token } from '@/harvest/text/tokens';
import { remembering } from '@/lib/base/remember';

const MAX_PATTERN = 120;
const QUOTES_REMEMBERED = 500;
/** These end a request without adding to it. Particles such as "up" are fillers too, but belong to their verb. */
const PARTICLES = new Set(['up', 'out', 'over', 'down', 'off', 'back', 'away', 'only', 'first', 'yet', 'more']);

/** English capitalises these too. The months that are also given names are left out. */
const NO_NAME =
  /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|July|(?:Septem|Octo|Novem|Decem)ber|Italian|Dutch|Polish|Swedish|Danish|Norwegian|Finnish|Czech|Greek|Turkish|Ukrainian|Arabic|Hebrew|Hindi|Thai|Vietnamese|Indonesian)$/;

/** A draft looks at each of its quotes several times. */
const parse = remembering(
  (quote) => parseSentence({ text: quote, isQuestion: false }, languageOf(quote)),
  QUOTES_REMEMBERED,
);

function isTrailing({ word, text }: Token): boolean {
  return word.role === 'lead' || word.role === 'join' || (word.role === 'filler' && !PARTICLES.has(text));
}

function unshouted(text: string): string {
  return /\p{Lu}{5}/u.test(text) && text.includes(' ') && !/\p{Ll}|\p{Lo}/u.test(text) ? text.toLowerCase() : text;
}

/** The clause without its opening and closing pleasantries, and with each token put as `rewrite` says. */
function trimmed(quote: string, rewrite: (token: Token, text: string) => string): string {
  const clauses = parse(quote);
  const start = clauses[0]?.frame.start ?? 0;
  const tokens = clauses.flatMap((clause) => clause.tokens).filter((token) => token.start >= start);
  const last = tokens.findLastIndex((token) => !isTrailing(token));
  let text = '';
  let end = start;
  for (const token of tokens.slice(0, last + 1)) {
    // The words of a quoted command share one span.
    if (token.start < end) continue;
    text += quote.slice(end, token.start) + rewrite(token, quote.slice(token.start, token.end));
    end = token.end;
  }
  const closed = text.lastIndexOf('(') > text.lastIndexOf(')') ? `${text})` : text;
  return unshouted(closed.replace(/\s+/g, ' ').trim()) || quote;
}

function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\s,]+\S*$/, '')}…`;
}

function capitalised(text: string): string {
  return /^\p{Ll}+(?:[\s,'’]|$)/u.test(text) && !/[\u3040-\ud7af]/.test(text)
    ? text.charAt(0).toUpperCase() + text.slice(1)
    : text;
}

/** The values in a quote, with the slots that they fill. */
export function slotsIn(quote: string): { slot: Slot; value: string }[] {
  return parse(quote)
    .flatMap((clause) => clause.tokens)
    .flatMap(({ word, start, end }) => (word.slot ? { slot: word.slot, value: quote.slice(start, end) } : []));
}

/** A quote as an order. Values become slots such as `<path>`, unless they are among the `constants`. */
export function imperativeOf(quote: string, constants: ReadonlySet<string>): string {
  const rewrite = ({ word }: Token, text: string) => (word.slot && !constants.has(text) ? `<${word.slot}>` : text);
  return capitalised(trimmed(quote, rewrite));
}

/** A quote as a line of the ledger: no values, and no word that may be a name. */
export function patternOf(quote: string): string {
  const rewrite = ({ word, start }: Token, text: string) => {
    if (word.slot) return `<${word.slot}>`;
    const mayBeName = word.unlisted && start > 0 && /^\p{Lu}\p{Ll}+(?:['’]s)?$/u.test(text);
    return mayBeName && !NO_NAME.test(text) ? '<name>' : text;
  };
  return shortened(trimmed(quote, rewrite), MAX_PATTERN);
}

/** The words of a quote that stand for `terms`, as the owner typed them. */
export function wordsFor(quote: string, terms: readonly string[]): string[] {
  const wanted = new Set(terms.map((term) => term.replace(/^!/, '')));
  const typed = parse(quote).flatMap(({ tokens, frame }) =>
    tokens.filter((token) => token === frame.verb || wanted.has(token.word.term ?? token.word.action ?? '')),
  );
  return [...new Set(typed.map(({ start, end }) => quote.slice(start, end).replace(/[`"]/g, '').toLowerCase()))];
}

/** Whether a quote is worded as an order, unlike "changelog updated, please" and "you forgot the changelog". */
export function givesOrder(quote: string): boolean {
  return parse(quote).every(({ frame: { verb, negated, mood, start }, tokens }) => {
    const opener = tokens.find((token) => token.start === start);
    return verb ? !verb.word.isResult && opener?.word.role !== 'article' : negated && mood === 'rule';
  });
}

/** Whether a quote has more than a verb and a pronoun. */
export function namesSomething(quote: string): boolean {
  return parse(quote).some(({ frame }) => frame.main.length > 0);
}

/** The words that a quote turns down, in quotation marks: "utilize" in `say "use", not "utilize"`. */
export function refusedIn(quote: string): string {
  const refused = parse(quote).flatMap(({ frame }) => frame.refused.filter((token) => !frame.tail.includes(token)));
  const named = refused.filter(({ start }) => /["“「`]/.test(quote.charAt(start)));
  const [first, last] = named.length > 0 ? [named[0], named.at(-1)] : [refused[0], refused.at(-1)];
  if (!first || !last) return '';
  const text = quote.slice(first.start, last.end);
  return named.length > 0 ? text : `"${text}"`;
}

/**
 * Whether a quote holds for good as it stands. "Don't commit yet" and "I didn't ask you to push" speak of one
 * moment. With `needsOccasion` it must also say when it applies, as "run the tests before you commit" does.
 */
export function standsAsRule(quote: string, needsOccasion: boolean): boolean {
  const tokens = parse(quote).flatMap((clause) => clause.tokens);
  if (tokens.some(({ text }) => /^(?:yet|for_now|this|these|those|here|you_keep|i_did\w+)$/.test(text))) return false;
  return !needsOccasion || hasAnyRole(tokens, 'tail', 'always');
}
