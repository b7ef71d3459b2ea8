import type { Db } from '@/db/connection';
import type { Group, TypedClause } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { PROCEDURES } from '@/harvest/text/vocabulary/procedures';
import { groupBy, unique } from '@/lib/base/collections';
import { checksum, slugify } from '@/lib/base/files/names';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { byTypicality, distinct, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './evidence';
import type { Draft } from './pattern';
import { givesOrder, imperativeOf, MAX_TITLE, namesSomething, titleOf } from './phrasing';
import { commandsAfter } from './skill-commands';

const MAX_PHRASINGS = 6;
const MAX_NAME_WORDS = 4;
const NO_PART_OF_A_NAME =
  /<\w+>|https?:\S+|\b(?:as|at|take|the|an?|this|these|that|it|my|our|all|and|then|to|of|for|in|on|with|from)\b/gi;

function isOrder({ clause }: TypedClause): boolean {
  return clause.mood === 'request' && clause.action !== '';
}

/** The most typical wording that names every step in one sentence, or else the first steps joined. */
function titleFor(typical: Mention[], steps: string[], constants: Set<string>): string | undefined {
  const whole = typical.find(({ clauses, quote }) => {
    const isComplete = clauses.length >= steps.length && (clauses.length > 1 || namesSomething(quote));
    const isOneSentence = !/…|\. |。/.test(quote) && quote.length <= MAX_TITLE;
    return isComplete && isOneSentence && clauses.every(isOrder) && givesOrder(quote);
  });
  if (whole) return titleOf(whole.quote, constants);
  if (steps.length < 2) return undefined;
  return steps.reduce((title, step) => {
    const comma = /[\u3040-\u9fff]$/.test(title) ? '、' : '; ';
    const longer = `${title}${comma}${step.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`;
    return longer.length <= MAX_TITLE ? longer : title;
  });
}

/** "The logs are attached" may come with every request, but is nothing to do. */
function isRemark({ clause }: TypedClause): boolean {
  return !clause.job && clause.mood === 'statement';
}

/** The order that has most of the details that recur: "as a draft" if it is often said, but not last week's branch. */
function fullestOrder(clauses: TypedClause[]): TypedClause | undefined {
  const termsOf = ({ clause }: TypedClause) => clause.terms;
  const uses = groupBy(clauses.flatMap(termsOf), (term) => term);
  const recurs = (term: string) => (uses.get(term)?.length ?? 0) >= Math.max(2, clauses.length / 3);
  const score = (typed: TypedClause) => termsOf(typed).reduce((sum, term) => sum + (recurs(term) ? 1 : -0.5), 0);
  const orders = clauses.filter(isOrder).map((typed) => ({ typed, quote: typed.clause.quote }));
  const plain = orders.filter(({ quote }) => givesOrder(quote));
  return byTypicality(plain.length > 0 ? plain : orders)
    .map(({ typed }) => typed)
    .sort((a, b) => score(b) - score(a))[0];
}

function withProcedure(steps: string[], job = ''): string[] {
  const { before = [], after = [] } = (steps.length === 1 && PROCEDURES[job]) || {};
  return [...before, ...steps, ...after];
}

/** One step for each part of the request, in the order in which the owner usually puts them. */
function stepsOf(group: Group, mentions: Mention[], constants: Set<string>): string[] {
  const partOf = new Map(group.steps?.flatMap((part) => part.clauses.map((typed) => [typed, part] as const)));
  const placed = mentions.flatMap(({ clauses }) => clauses.map((typed, place) => ({ typed, place })));
  const parts = groupBy(placed, ({ typed }) => typed.clause.job || partOf.get(typed));
  return [...parts.values()]
    .filter((part) => part.length * 3 >= mentions.length && !part.every(({ typed }) => isRemark(typed)))
    .map((part) => {
      const clauses = part.map(({ typed }) => typed);
      const { quote = '', job = '' } = (fullestOrder(clauses) ?? clauses[0])?.clause ?? {};
      const gist = givesOrder(quote) ? undefined : jobOf(job)?.gist;
      return {
        step: gist ?? imperativeOf(quote, constants),
        place: part.reduce((sum, { place }) => sum + place, 0) / part.length,
      };
    })
    .sort((a, b) => a.place - b.place)
    .map(({ step }) => step);
}

function nameOf(group: Group, title: string): string {
  if (group.job && !group.steps) return group.job;
  const name = unique(slugify(title.replace(NO_PART_OF_A_NAME, ' ')).split('-'))
    .slice(0, MAX_NAME_WORDS)
    .join('-');
  // A title in another script has few Latin letters or none, and a skill's folder must.
  if (name.includes('-')) return name;
  return group.job ?? `${name || 'routine'}-${checksum(title).slice(0, 4)}`;
}

/** Words a skill: how the owner asked, the steps that they named, and the commands that then succeeded. */
export function draftSkill(db: Db, group: Group, all: Mention[]): Draft & { change: ChangeOf<'skill'> } {
  const mentions = sampleOf(all);
  const { constants, varying } = valuesOf(mentions);
  const typical = byTypicality(mentions);
  const gist = jobOf(group.job ?? '')?.gist;
  const steps = distinct(stepsOf(group, mentions, constants));
  const title = titleFor(typical, steps, constants) ?? gist ?? titleOf(steps[0] ?? typical[0]?.quote ?? '', constants);
  const phrasings = distinct(typical.map((mention) => imperativeOf(mention.quote, constants))).slice(0, MAX_PHRASINGS);
  const commands = commandsAfter(
    db,
    all.map(({ turn }) => turn),
  );
  return {
    title,
    gist: gist ?? 'Turn a repeated request into a skill',
    why: whyGrouped(group, all, typical[0]?.quote ?? ''),
    weight: weightOf(group, mentions),
    change: {
      type: 'skill',
      name: nameOf(group, title),
      phrasings,
      steps: withProcedure(steps.length > 0 ? steps : [title], group.job),
      commands,
      arguments: varying,
    },
  };
}
