// Tells an order to skip the gate from the same words quoted, pasted, denied or talked about.

/** A follow-up is one line of at most this many characters. Anything longer is a new ask. */
export const FOLLOW_UP_LENGTH = 100;

const CODE_BLOCK = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1.*$|$(?![\s\S]))/gm;
const QUOTED = /^[ \t]*>.*$|`[^`\n]*`|"[^"]*"|“[^”]*”|(?<!\w)['‘][^'’\n]*['’](?!\w)/gm;
const CLAUSE_END = /[.!?;,:()]|\s[-–—]+\s|[–—]|\bbut\b/;
const NEGATION = /\b(?:not|never|dont|cannot|cant|wont|shouldnt|stop|avoid|without|instead of|rather than)\b|n't\b/;
/** "Don't ask just do it" denies the asking. */
const DENIES_SOMETHING_ELSE = /\b(ask|asking|wait|waiting|plan|planning|worry|bother|overthink|care|questions?)\b/;
const REPORTED = /\b(say|says|said|saying|told|tells|wrote|writes|typed?|phrase|words|slogan|motto|why|what|when|if)\b/;
const LEAD_IN = /^(\s*\b(ok|okay|yes|yeah|no|please|pls|so|and|then|now|oh|you can|go ahead|go on)\b)*\s*$/;

function normalised(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim();
}

/** The lines that the owner is sure to have typed. An unmarked paste sits in the middle, or runs on from a colon. */
function typedLines(prompt: string): string[] {
  const paragraphs = prompt
    .replace(/\r\n?/g, '\n')
    .replace(CODE_BLOCK, '\n')
    .replace(QUOTED, '""')
    .trim()
    .split(/\n\s*\n/);
  const lines = paragraphs.flatMap((paragraph) => paragraph.split('\n'));
  const [first = '', ...rest] = lines;
  const last = rest.at(-1);
  if (last === undefined) return [first];
  const standsAlone = paragraphs.at(-1) === last && !lines.at(-2)?.trimEnd().endsWith(':');
  const mayBePasted = lines.some((line) => line.trimEnd().endsWith(':')) || /^\s*[\w[<][^:]{0,40}:\s/.test(last);
  return standsAlone || !mayBePasted ? [first, last] : [first];
}

function isDenied(head: string, clause: string): boolean {
  const negated = clause.split(NEGATION).slice(1).at(-1);
  if (negated !== undefined) return !DENIES_SOMETHING_ELSE.test(negated);
  return /(n't|\bdont|\bdo not|\bnever)([\s,]+(ever|please))*[\s,]*$/.test(head);
}

function isOrderedIn(line: string, phrase: string): boolean {
  for (let at = line.indexOf(phrase); at !== -1; at = line.indexOf(phrase, at + 1)) {
    const [head, tail] = [line.slice(0, at), line.slice(at + phrase.length)];
    if (/[a-z\d]$/.test(head) || /^[a-z\d]/.test(tail)) continue;
    const clauses = head.split(CLAUSE_END);
    const before = clauses.at(-1) ?? '';
    const isIntroduced = /[:,]\s*$/.test(head) && /\b(says?|said|wrote|writes|reads)\s*$/.test(clauses.at(-2) ?? '');
    if (isDenied(head, before) || isIntroduced || REPORTED.test(before) || /^\s*\?/.test(tail)) continue;
    const [after = ''] = tail.split(CLAUSE_END);
    if (LEAD_IN.test(before) || LEAD_IN.test(after)) return true;
  }
  return false;
}

export function ordersSkip(prompt: string, phrases: readonly string[]): boolean {
  const whole = normalised(prompt);
  const present = phrases.map(normalised).filter((phrase) => phrase !== '' && whole.includes(phrase));
  if (present.length === 0) return false;
  return typedLines(prompt).some((line) => present.some((phrase) => isOrderedIn(normalised(line), phrase)));
}

export function isFollowUp(prompt: string): boolean {
  const text = prompt.trim();
  return text.length <= FOLLOW_UP_LENGTH && !text.includes('\n');
}
