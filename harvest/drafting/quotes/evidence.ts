import { type Group, sessionsIn, type Turn, type TypedClause } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { counted } from '@/lib/base/wording/counts';
import { slotsIn, wordsFor } from './phrasing';

/** What one prompt contributes to a group. */
export interface Mention {
  turn: Turn;
  clauses: TypedClause[];
  quote: string;
}

/** Drafts are worded from the first mentions, so that a title settles as the evidence grows. */
const SAMPLE = 40;
const TYPICAL_LENGTH = 30;

/** Neighbouring clauses are quoted as they were typed, and others with an ellipsis between. */
function quoteOf(clauses: TypedClause[]): string {
  return clauses.reduce((quote, { clause }, at) => {
    const previous = clauses[at - 1]?.clause;
    if (!previous) return clause.quote;
    if (clause.index !== previous.index + 1) return `${quote} … ${clause.quote}`;
    return quote + clause.separator + clause.quote;
  }, '');
}

/** The group must be in order of time, which keeps a prompt's clauses together. */
export function mentionsOf(group: Group): Mention[] {
  const mentions: Mention[] = [];
  let last: Mention | undefined;
  for (const typed of group.clauses) {
    if (last?.turn === typed.turn) {
      last.clauses.push(typed);
      last.quote = quoteOf(last.clauses);
    } else {
      last = { turn: typed.turn, clauses: [typed], quote: typed.clause.quote };
      mentions.push(last);
    }
  }
  return mentions;
}

/** The texts that differ by more than case, in order. */
export function distinct(texts: string[]): string[] {
  return uniqueBy(texts, (text) => text.toLowerCase());
}

export function sampleOf(mentions: Mention[]): Mention[] {
  return mentions.slice(0, SAMPLE);
}

/** The mentions, most typical first: those whose words most of the others use, and that have few of their own. */
export function byTypicality<Quoted extends { quote: string }>(mentions: Quoted[]): Quoted[] {
  const wordsOf = ({ quote }: Quoted) => new Set(quote.toLowerCase().match(/[\u3040-\ud7af]|[\p{L}\p{N}]+/gu));
  const uses = groupBy(
    mentions.flatMap((mention) => [...wordsOf(mention)]),
    (word) => word,
  );
  const score = (mention: Quoted) =>
    [...wordsOf(mention)].reduce((sum, word) => sum + ((uses.get(word)?.length ?? 1) - 0.5) / mentions.length - 0.3, 0);
  const repeats = groupBy(mentions, ({ quote }) => quote);
  const isUsual = ({ quote }: Quoted) => (repeats.get(quote)?.length ?? 0) > 2;
  return mentions
    .map((mention) => ({ mention, score: score(mention), usual: Number(isUsual(mention)) }))
    .sort((a, b) => b.score - a.score || b.usual - a.usual)
    .map(({ mention }) => mention);
}

/** Which values are the same nearly every time, and which slots are filled differently. */
export function valuesOf(mentions: Mention[]): { constants: Set<string>; varying: string[] } {
  const bare = (value: string) => value.replace(/^@|`/g, '');
  const filled = mentions.flatMap(({ quote }) => slotsIn(quote));
  const uses = groupBy(filled, ({ value }) => bare(value));
  const isConstant = (value: string) =>
    (uses.get(bare(value))?.length ?? 0) * 3 >= mentions.length * 2 && !value.startsWith('<');
  const bySlot = groupBy(
    filled.filter(({ value }) => !isConstant(value)),
    ({ slot }) => slot,
  );
  return {
    constants: new Set(filled.map(({ value }) => value).filter(isConstant)),
    varying: [...bySlot].filter(([, values]) => values.length * 4 >= mentions.length).map(([slot]) => slot),
  };
}

function reasonFor(group: Group, typical: string): string {
  const gist = jobOf(group.job ?? '')?.gist;
  if (gist) return `each is a way to say "${gist}"`;
  if (group.shared.length === 0) return 'the words differ';
  const shared = wordsFor(typical, group.shared).map((word) => `"${word}"`);
  return shared.length > 0 ? `they share ${shared.join(', ')} or words that mean the same` : 'the words are the same';
}

export function whyGrouped(group: Group, mentions: Mention[], typical: string): string {
  const reasons = [reasonFor(group, typical)];
  if (group.steps) reasons.push(`its ${group.steps.length} parts nearly always come in one prompt`);
  const stops = mentions.filter(({ turn }) => turn.isCorrection).length;
  if (stops > 1) reasons.push(`you stopped the agent ${stops} times to say it`);
  const sessions = sessionsIn(mentions.flatMap((mention) => mention.clauses));
  return `Said in ${counted(sessions, 'session')}: ${reasons.join('; ')}.`;
}

/** Grows slowly with the typing saved, and is lower where the grouping is less sure. */
export function weightOf(group: Group, mentions: Mention[]): number {
  const length = mentions.reduce((sum, { quote }) => sum + Buffer.byteLength(quote), 0) / mentions.length;
  const typing = Math.min(1.4, Math.max(0.7, (length / TYPICAL_LENGTH) ** 0.3));
  const hasVerb = mentions.some(({ clauses }) => clauses.some(({ clause }) => clause.action));
  const sureness = group.job ? 1 : hasVerb ? 0.85 : 0.6;
  return Math.round(typing * sureness * 100) / 100;
}
