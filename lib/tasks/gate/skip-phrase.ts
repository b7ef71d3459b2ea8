// Tells an order to skip the gate from the same words quoted, pasted, denied or talked about.
import { markdownLines } from '@/lib/base/markdown/split';

/** A follow-up is one line of at most this many characters. Anything longer is a new ask. */
const FOLLOW_UP_LENGTH = 100;
/** A paragraph of more lines than this is more likely pasted than typed. */
const MAX_TYPED_LINES = 10;

const QUOTED = /^[ \t]*>.*$|`[^`\n]*`|"[^"]*"|“[^”]*”|(?<!\w)['‘][^'’\n]*['’](?!\w)/gm;
const CLAUSE_END = /[.!?;,:()]|\s[-–—]+\s|[–—]|\bbut\b/;
const NEGATION = /\b(?:not|never|dont|cannot|cant|wont|shouldnt|stop|avoid|without|instead of|rather than)\b|n't\b/;
/** "Don't ask just do it" denies the asking. */
const DENIES_SOMETHING_ELSE = /\b(ask|asking|wait|waiting|plan|planning|worry|bother|overthink|care|questions?)\b/;
const REPORTED = /\b(say|says|said|saying|told|tells|wrote|writes|typed?|phrase|words|slogan|motto|why|what|when|if)\b/;
/** The owner's own "I said" repeats the order. */
const INSISTS = /\bi (said|told you)( to)?\s*$/;
const TALKED_ABOUT = /^\s*(\?|(is|was|means)\b)/;
const LEAD_IN = /^(\s*\b(ok|okay|yes|yeah|no|please|pls|thanks|so|and|then|now|oh|you can|go ahead|go on)\b)*\s*$/;

function normalised(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim();
}

/** The lines that the owner is sure to have typed. An unmarked paste sits in the middle, or runs on from a colon. */
function typedLines(prompt: string): string[] {
  const paragraphs = markdownLines(prompt.replace(/\r\n?/g, '\n'))
    .map(({ text, place }) => (place === 'body' ? text : ''))
    .join('\n')
    .replace(QUOTED, '""')
    .trim()
    .split(/\n\s*\n/);
  const lines = paragraphs.flatMap((paragraph) => paragraph.split('\n'));
  const [first = '', ...rest] = lines;
  const last = rest.at(-1);
  if (last === undefined) return [first];
  const standsAlone = paragraphs.at(-1) === last && !lines.at(-2)?.trimEnd().endsWith(':');
  const isLong = (paragraphs.at(-1) ?? '').split('\n').length > MAX_TYPED_LINES;
  const mayBePasted =
    isLong || lines.some((line) => line.trimEnd().endsWith(':')) || /^\s*[\w[<][^:]{0,40}:\s/.test(last);
  return standsAlone || !mayBePasted ? [first, last] : [first];
}

/** The text before and after a use of a phrase. */
interface Use {
  head: string;
  tail: string;
}

function usesIn(line: string, phrase: string): Use[] {
  const uses: Use[] = [];
  for (let at = line.indexOf(phrase); at !== -1; at = line.indexOf(phrase, at + 1)) {
    uses.push({ head: line.slice(0, at), tail: line.slice(at + phrase.length) });
  }
  return uses.filter(({ head, tail }) => !/[a-z\d]$/.test(head) && !/^[a-z\d]/.test(tail));
}

function typedUses(prompt: string, phrases: readonly string[]): Use[] {
  const whole = normalised(prompt);
  const present = phrases.map(normalised).filter((phrase) => phrase !== '' && whole.includes(phrase));
  if (present.length === 0) return [];
  return typedLines(prompt).flatMap((line) => present.flatMap((phrase) => usesIn(normalised(line), phrase)));
}

function isDenied({ head }: Use): boolean {
  const negated = head.split(CLAUSE_END).at(-1)?.split(NEGATION).slice(1).at(-1);
  if (negated !== undefined) return !DENIES_SOMETHING_ELSE.test(negated);
  return /(n't|\bdont|\bdo not|\bnever)([\s,]+(ever|please))*[\s,]*$/.test(head);
}

function isOrder({ head, tail }: Use): boolean {
  const clauses = head.split(CLAUSE_END);
  const before = (clauses.at(-1) ?? '').replace(INSISTS, '');
  const isIntroduced = /[:,]\s*$/.test(head) && /\b(says?|said|wrote|writes|reads)\s*$/.test(clauses.at(-2) ?? '');
  if (isIntroduced || REPORTED.test(before) || TALKED_ABOUT.test(tail)) return false;
  const [after = ''] = tail.split(CLAUSE_END);
  return LEAD_IN.test(before) || LEAD_IN.test(after);
}

export function ordersSkip(prompt: string, phrases: readonly string[]): boolean {
  return typedUses(prompt, phrases).some((use) => !isDenied(use) && isOrder(use));
}

/** Whether a skip that is in force covers this prompt too. "Don't just do it" takes the skip back. */
export function isFollowUp(prompt: string, phrases: readonly string[]): boolean {
  const text = prompt.trim();
  return text.length <= FOLLOW_UP_LENGTH && !text.includes('\n') && !typedUses(text, phrases).some(isDenied);
}
