// A repeated request in the owner's own words: its title, and a step for each of its parts.
import type { Group, TypedClause } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { groupBy } from '@/lib/base/collections';
import { contextOf } from './in-context';
import type { Case } from './procedure/cases';
import { byTypicality, distinct, type Mention } from './quotes/evidence';
import { givesOrder, imperativeOf, namesSomething } from './quotes/phrasing';
import { asTitle, backedTitle, MAX_TITLE, Wordings } from './title';

export interface Request {
  title: string;
  steps: string[];
  /** Whether most of the prompts are one request, by their job or their words. */
  isAgreed: boolean;
}

function isOrder({ clause }: TypedClause): boolean {
  return clause.mood === 'request' && clause.action !== '' && givesOrder(clause.quote);
}

/** "The logs are attached" may come with every request, but is nothing to do. */
function isRemark({ clause }: TypedClause): boolean {
  return !clause.job && clause.mood === 'statement';
}

/** The clauses of each part that most of the prompts have, in the order in which the owner usually puts them. */
function partsOf(group: Group, mentions: Mention[]): TypedClause[][] {
  const partOf = new Map(group.steps?.flatMap((part) => part.clauses.map((typed) => [typed, part] as const)));
  const placed = mentions.flatMap(({ clauses }) => clauses.map((typed, place) => ({ typed, place })));
  const meanPlace = (part: typeof placed) => part.reduce((sum, { place }) => sum + place, 0) / part.length;
  return [...groupBy(placed, ({ typed }) => typed.clause.job || partOf.get(typed)).values()]
    .filter((part) => part.length >= mentions.length * 0.6 && !part.every(({ typed }) => isRemark(typed)))
    .sort((a, b) => meanPlace(a) - meanPlace(b))
    .map((part) => part.map(({ typed }) => typed));
}

/**
 * The order with most of the details that recur: "as a draft" if it is often said, but not last week's branch.
 * Empty if the clauses have too little in common to be one step.
 */
function stepOf(clauses: TypedClause[], constants: Set<string>, isAlone: boolean): string {
  const wordings = new Wordings(clauses.map(({ clause }) => clause.quote));
  const worded = (some: TypedClause[]) =>
    byTypicality(some.map(({ clause }) => clause)).map(({ quote }) => wordings.mend(imperativeOf(quote, constants)));
  const gist = jobOf(clauses[0]?.clause.job ?? '')?.gist;
  const orders = worded(clauses.filter(isOrder));
  const backed = orders.filter(
    (order) =>
      wordings.backs(order) && (!gist || ((!isAlone || wordings.sizeOf(order) > 0) && wordings.backsVerb(order))),
  );
  const [fullest] = backed.sort((a, b) => wordings.sizeOf(b) - wordings.sizeOf(a));
  return fullest ?? gist ?? [...orders, ...worded(clauses)].find((order) => wordings.agreeWith(order)) ?? '';
}

/** "When it is finished", if the owner says some such thing about as often as not. */
function conditionOf(clauses: TypedClause[], cases: readonly Case[]): string | undefined {
  const said = cases.flatMap(({ mention, episode }) =>
    mention.clauses
      .filter((typed) => clauses.includes(typed))
      .map(({ clause }) => contextOf(episode.prompt.text, clause.quote)),
  );
  const conditions = said.flatMap(({ condition }) => (condition ? { quote: condition } : []));
  if (conditions.length < Math.max(2, said.length / 2)) return undefined;
  const wordings = new Wordings(conditions.map(({ quote }) => quote));
  return byTypicality(conditions).find(({ quote }) => wordings.backs(quote))?.quote;
}

const lowered = (text: string) => text.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());

function joined(steps: string[]): string {
  return steps
    .map((step) => asTitle(step))
    .reduce((title, step) => {
      const longer = `${title}${/[\u3040-\u9fff]$/.test(title) ? '、' : ', then '}${lowered(step)}`;
      return longer.length <= MAX_TITLE ? longer : title;
    });
}

export function requestOf(
  group: Group,
  typical: Mention[],
  inOrder: Mention[],
  cases: readonly Case[],
  constants: Set<string>,
): Request {
  const parts = partsOf(group, inOrder)
    .map((clauses, _, all) => ({ clauses, step: stepOf(clauses, constants, all.length === 1) }))
    .filter(({ step }) => step !== '');
  const bare = parts.map(({ step }) => step);
  const steps = parts.map(({ clauses, step }) => {
    const condition = conditionOf(clauses, cases);
    return condition && !contextOf(step, step).condition ? `${step} ${lowered(condition)}` : step;
  });
  const wholes = typical.filter(({ clauses, quote }) => {
    const isComplete = clauses.length >= parts.length && (clauses.length > 1 || namesSomething(quote));
    return (
      isComplete && !/…|\. |。/.test(quote) && (clauses.length > 1 || !/, \S+$/.test(quote)) && clauses.every(isOrder)
    );
  });
  const gist = parts.length < 2 ? jobOf(group.job ?? '')?.gist : undefined;
  const wordings = new Wordings(typical.map(({ quote }) => quote));
  const quotes = wholes.map(({ quote }) => quote);
  const [first] = typical;
  const isQuestion = first?.clauses.every(({ clause }) => clause.mood === 'question') && parts.length < 2;
  const fallback = () => joined(bare.length > 0 ? bare : [imperativeOf(first?.quote ?? '', constants)]);
  const title =
    backedTitle(quotes, wordings, constants, !gist && parts.length < 2) ??
    gist ??
    (isQuestion && !/[^\P{L}a-z]/iu.test(fallback())
      ? `Answer "${asTitle(lowered(fallback()), MAX_TITLE - 10)}?"`
      : fallback());
  const withJob = typical.filter(({ clauses }) => clauses.some(({ clause }) => clause.job));
  const isAgreed = withJob.length * 3 >= typical.length * 2 || wordings.agreeWith([title, ...bare].join(' '));
  return { title, steps: steps.length > 0 ? distinct(steps) : [title], isAgreed };
}
