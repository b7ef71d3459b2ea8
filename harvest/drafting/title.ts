// A title is a whole, short imperative that most of the evidence stands behind.
import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import { groupBy, unique } from '@/lib/base/collections';
import { shareHeld, stemmedWords, stemsOf } from '@/lib/base/wording/stems';
import { maskNames } from '@/lib/core/privacy/names';
import { imperativeOf, slotsIn } from './quotes/phrasing';

export const MAX_TITLE = 72;
const MIN_TYPO_LENGTH = 5;
const ACRONYM = /(?<=\p{Ll} )[A-Z]{2,3}(?![\w./-])/gu;
const SOME: Record<string, string> = {
  ticket: 'an issue',
  path: 'a file',
  url: 'a link',
  text: 'an item',
  number: 'a number',
};
const SLOT = /<[a-z]+>|\[(?:name|email|id|phone|secret|redacted)\]/;
const VERB_OR_SLOT = /^[\p{sc=Latin}\p{sc=Cyrillic}]+(?: |$)|<[a-z]+>/gu;
/** Where a phrase can end and still be whole. */
const JOINT =
  /\s*[,;:([、，]|\s(?=(?:and|then|but|because|so|that|which|by|based|with|using|for|from|in|into|on|to|at|of|as|if|when|once)\s)/gi;
const DANGLING = /(?:[\s,;:([]+(?:the|an?|to|for|of|in|into|on|with|from|by|at|and|or|then|is|any|about)?)+$/i;

/** What the owner said each time, as a measure for any one wording of it. */
export class Wordings {
  private readonly stems: Map<string, unknown[]>;
  private readonly spellings: Map<string, unknown[]>;
  private readonly acronyms: Set<string>;

  constructor(private readonly quotes: readonly string[]) {
    const words = quotes.map(stemmedWords);
    const once = (part: 'stem' | 'word') => words.flatMap((each) => unique(each.map((word) => word[part])));
    const slots = quotes.flatMap((quote) => unique(slotsIn(quote).map(({ slot }) => `<${slot}>`)));
    this.stems = groupBy([...once('stem'), ...slots], (stem) => stem);
    this.spellings = groupBy(once('word'), (word) => word);
    const acronyms = quotes.flatMap((quote) => quote.match(ACRONYM) ?? []);
    // A word that is shouted once is no acronym.
    this.acronyms = new Set(acronyms.filter((word, at) => !/[AEIOUY]/.test(word) || acronyms.indexOf(word) < at));
  }

  /** Whether every word but the verb comes up again and again, so that none belongs to one occasion. */
  backs(text: string): boolean {
    const { length } = this.quotes;
    // A detail need only recur, but a second request must be the rule.
    const share = /\b(?:and|then)\b/.test(text) ? 0.6 : length > 12 ? 1 / 4 : 1 / 3;
    const needed = Math.min(length, Math.max(2, length * share));
    const words = stemmedWords(text.replace(VERB_OR_SLOT, ''));
    const slots = text.match(/(?<=<)[a-z]+(?=>)/g) ?? [];
    return [...words.map(({ stem }) => stem), ...slots.map((slot) => `<${slot}>`)].every(
      (stem) => (this.stems.get(stem)?.length ?? 0) >= needed,
    );
  }

  /** Whether its verb, too, was said more than once, and more than `share` of the time. */
  backsVerb(text: string, share = 0): boolean {
    const chance = Math.max(1, this.quotes.length * share);
    return stemmedWords(text.split(' ', 1)[0] ?? '').every(({ stem }) => (this.stems.get(stem)?.length ?? 0) > chance);
  }

  /** Whether most of the wordings share a word with this one, as those of one request do. */
  agreeWith(text: string): boolean {
    const stems = stemsOf(text);
    const sharing = this.quotes.filter((quote) => shareHeld(stemsOf(quote), stems) >= 0.25);
    return sharing.length >= Math.min(this.quotes.length, Math.max(3, this.quotes.length * 0.6));
  }

  /** How many of its words recur. */
  sizeOf(text: string): number {
    return stemmedWords(text.replace(VERB_OR_SLOT, '')).length;
  }

  /** Without a doubled word, and with a one-off spelling replaced by the usual one. */
  mend(text: string): string {
    return text.replace(/\b(\p{L}+) \1\b/giu, '$1').replace(/(?<![\w./`-])\p{sc=Latin}+(?![\w/`-]|\.\w)/gu, (word) => {
      const typed = word.toLowerCase();
      if (this.acronyms.has(word.toUpperCase())) return word.toUpperCase();
      if (typed.length < MIN_TYPO_LENGTH || (this.spellings.get(typed)?.length ?? 0) > 1) return word;
      const isSlip = (usual: string) =>
        !usual.startsWith(typed) && !typed.startsWith(usual) && distance(usual, typed) <= (typed.length > 6 ? 2 : 1);
      const [usual] =
        [...this.spellings].find(([each, uses]) => uses.length > 1 && each[0] === typed[0] && isSlip(each)) ?? [];
      return usual ? word.charAt(0) + usual.slice(1) : word;
    });
  }
}

/** With a word that is one letter off the name of one of these files spelled as that name. */
export function respelled(text: string, files: readonly string[]): string {
  const names = files.map((file) => path.posix.parse(file).name).filter(({ length }) => length > 2 * MIN_TYPO_LENGTH);
  const isSlip = (word: string, name: string) => word.length === name.length && distance(word, name) === 1;
  return text.replace(/[\p{L}-]+/gu, (word) => names.find((name) => isSlip(word, name.toLowerCase())) ?? word);
}

/** "Close week <number>" is "Close a week", and "Backport <ticket>" is "Backport an issue". */
function withoutSlots(text: string): string {
  return text
    .replace(/\s*\[name\](?:['’]s)?/g, ' someone')
    .replace(/\b(?:the|an?|this) (?:<[a-z]+> )(?=\p{L})/giu, 'the ')
    .replace(/ (?:to|by|at) <(?:number|version)>(?: \p{L}+$)?|: <[a-z]+>/gu, '')
    .replace(
      /(?<=^\S+ (?:\S+ )*?)(?:(the|an?|this) )?(?!(?:to|for|of|in|on|with|from|at|out|up|and) )(\p{L}+) <(?:number|ticket|path)>/gu,
      (_, article, noun) =>
        `${article ?? (/^[aeiou]/i.test(noun) ? 'an' : 'a')} ${noun.length > 2 ? noun.toLowerCase() : noun}`,
    )
    .replace(/(?<=^(?:merge|review|approve|rebase) )<ticket>/i, 'a pull request')
    .replace(/(?<!\S)@(?:"([^"]+?)(?: \(\w+\))?"|(?=\S*[./]))/g, '$1')
    .replace(/(?:\b(?:the|an?|this) )?<([a-z]+)>/g, (_, slot) => (/\p{Lo}/u.test(text) ? '' : (SOME[slot] ?? 'it')))
    .replace(new RegExp(SLOT, 'g'), 'it')
    .replace(/\s+/g, ' ');
}

/** The text, then each of its beginnings that is whole, longest first. */
function beginningsOf(text: string): string[] {
  const ends = [...text.matchAll(JOINT)].map(({ index }) => index).reverse();
  const isWhole = (part: string) => [/`/g, /"/g].every((mark) => (part.match(mark)?.length ?? 0) % 2 === 0);
  const parts = ends.map((end) => text.slice(0, end).replace(DANGLING, ''));
  return [
    text.replace(DANGLING, ''),
    ...parts.filter((part) => /\s|\p{Lo}{4}/u.test(part) && isWhole(part) && !/[([][^)\]]*$/.test(part)),
  ];
}

/** Any text as a title: no slot or mask, and cut only where a phrase ends. */
export function asTitle(text: string, length = MAX_TITLE): string {
  const fits = (part: string) => [...part].length <= length && !part.includes('…');
  const plain = withoutSlots(maskNames(text)).trim();
  const cut = () =>
    [...plain.replace(/….*/, '')]
      .slice(0, length)
      .join('')
      .replace(/\s+\S*$/, '')
      .replace(DANGLING, '');
  return beginningsOf(plain).find(fits) ?? cut();
}

/** The first of these quotes that can stand for all the wordings: whole if one can, or else up to where it strays. */
export function backedTitle(
  quotes: readonly string[],
  wordings: Wordings,
  constants: ReadonlySet<string>,
  mayCut: boolean,
) {
  const orders = quotes
    .map((quote) => wordings.mend(imperativeOf(quote, constants)))
    .filter((order) => maskNames(order) === order);
  const backed = (texts: string[]) => texts.filter((order) => wordings.backs(order) && !order.includes('…'));
  const [wholes, parts] = [
    backed(orders),
    backed(orders.flatMap(beginningsOf)).filter((part) => wordings.sizeOf(part) > 0),
  ];
  const best =
    wholes.find(
      (order) => !SLOT.test(order) && (mayCut || wordings.backsVerb(order, wordings.sizeOf(order) > 1 ? 0 : 1 / 3)),
    ) ?? (mayCut ? (wholes[0] ?? parts[0]) : undefined);
  return best && asTitle(best);
}
