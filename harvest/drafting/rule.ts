import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import type { Draft } from './pattern';
import type { Case } from './procedure/cases';
import { procedureOf } from './procedure/procedure';
import { byTypicality, distinct, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './quotes/evidence';
import { givesOrder, imperativeOf, standsAsRule } from './quotes/phrasing';
import { asTitle, MAX_TITLE, Wordings } from './title';
import { howItIsDone } from './unasked';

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
function ruleFrom(
  group: Group,
  typical: Mention[],
  cases: readonly Case[],
): Pick<RuleWording, 'title' | 'text' | 'thin'> {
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
    const how = howItIsDone(procedureOf(cases, `${stock} ${job?.gist}`));
    const text = stock.replace(/\.|$/, `${how}$&`);
    return { title: asTitle(stock.replace(/\..*/, '')), text, thin: how === '' && !job?.kind };
  }
  const wordings = new Wordings(typical.map(({ quote }) => quote));
  const text = wordings.mend(imperativeOf(chosen.quote, valuesOf(typical).constants));
  // A rule is often its own title. It is thin if it was seldom given as an instruction, or holds for one case only.
  const instructs = typical.filter((mention) => isRule(mention) || readsAsRule(mention)).length > 1;
  const thin = !instructs || !(job || wordings.agreeWith(text)) || /<\w+>/.test(text);
  if (!chosen.clauses.every(({ clause }) => clause.mood === 'report')) return { title: asTitle(text), text, thin };
  const check = `Before you finish, check that this does not happen: "${text}"`;
  return { title: `Prevent "${asTitle(text, MAX_TITLE - 'Prevent ""'.length)}"`, text: check, thin: true };
}

/** Words a standing instruction. `fallbackGist` is its title where the owner may not be quoted. */
export function wordRule(group: Group, all: Mention[], cases: readonly Case[], fallbackGist: string): RuleWording {
  const mentions = sampleOf(all);
  const typical = byTypicality(mentions);
  const { title, text, thin } = ruleFrom(group, typical, cases);
  return {
    title,
    thin,
    gist: jobOf(group.job ?? '')?.gist ?? fallbackGist,
    why: whyGrouped(group, all, typical[0]?.quote ?? ''),
    weight: weightOf(group, mentions),
    text: asSentence(text),
    citations: citationsOf(typical),
  };
}
