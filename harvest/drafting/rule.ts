import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { byTypicality, distinct, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './evidence';
import type { Draft } from './pattern';
import { givesOrder, imperativeOf, standsAsRule, titleOf } from './phrasing';

const MAX_CITATIONS = 4;
/** Verbs whose requests read as rules: "keep it short", but not "remove the emoji". */
const LASTING = new Set(['use', 'keep', 'reply', 'explain']);

export interface RuleWording extends Omit<Draft, 'change'> {
  text: string;
  /** The owner's sentences, most typical first. */
  citations: string[];
}

function asSentence(text: string): string {
  if (/[.!。]$/.test(text)) return text;
  return /[\u3040-\u9fff]/.test(text) ? `${text}。` : `${text}.`;
}

/** Different sentences where there are two. Saying the same one twice is evidence too. */
function citationsOf(typical: Mention[]): string[] {
  const quotes = typical.map(({ quote }) => quote);
  const different = distinct(quotes);
  return different.length > 1 ? different.slice(0, MAX_CITATIONS) : quotes.slice(0, 2);
}

function isRule({ clauses }: Mention): boolean {
  return clauses.some(({ clause }) => clause.mood === 'rule');
}

function readsAsRule({ clauses }: Mention): boolean {
  return clauses.some(({ clause }) => clause.mood === 'request' && LASTING.has(clause.action));
}

/**
 * The owner's own sentence where it can stand as a rule. "Lint fails", "too long" and "you forgot the changelog" are
 * complaints, so the rule that ends them is the stock one.
 */
function ruleFrom(group: Group, typical: Mention[], constants: Set<string>): { title: string; text: string } {
  const job = jobOf(group.job ?? '');
  const usable = typical.filter(({ quote }) => !job || standsAsRule(quote, job.rule !== undefined));
  const orders = usable.filter(({ quote }) => givesOrder(quote));
  const chosen =
    orders.find(isRule) ??
    orders.find(readsAsRule) ??
    usable.find(isRule) ??
    usable.find(readsAsRule) ??
    (job ? undefined : (orders[0] ?? usable[0]));
  if (!chosen) {
    const stock = job?.rule ?? job?.gist ?? '';
    return { title: stock.replace(/\..*/, ''), text: stock };
  }
  const [title, text] = [titleOf(chosen.quote, constants), imperativeOf(chosen.quote, constants)];
  if (!chosen.clauses.every(({ clause }) => clause.mood === 'report')) return { title, text };
  return { title: `Prevent "${title}"`, text: `Before you finish, check that this does not happen: "${text}"` };
}

/** Words a standing instruction. `fallbackGist` is its title where the owner may not be quoted. */
export function wordRule(group: Group, all: Mention[], fallbackGist: string): RuleWording {
  const mentions = sampleOf(all);
  const typical = byTypicality(mentions);
  const { title, text } = ruleFrom(group, typical, valuesOf(mentions).constants);
  return {
    title,
    gist: jobOf(group.job ?? '')?.gist ?? fallbackGist,
    why: whyGrouped(group, all, typical[0]?.quote ?? ''),
    weight: weightOf(group, mentions),
    text: asSentence(text),
    citations: citationsOf(typical),
  };
}
