import { groupBy, unique } from '@/lib/collections/collections';
import type { Clause } from '../language/clauses';
import { isOrdinary } from '../language/ordinary';
import type { Topic } from '../language/topic';
import { ASPECTS, OPEN_ENDED_ACTIONS, VERB_CLASSES } from '../language/vocabulary/concepts';
import { englishActions } from '../language/vocabulary/english-actions';

/** What a clause wants of a thing: a class of verbs, or one of these. */
export const AGAINST = 'against';
const INSISTED = 'consult';
/** The thing is the verb itself: "backfill the orders", "we need a backfill". */
const ITSELF = 'make';

const DOCUMENT = /\.(?:md|mdx|txt|rst|org|adoc)$/;

const classesOf = groupBy(
  Object.entries(VERB_CLASSES).flatMap(([name, actions]) => actions.map((action) => ({ name, action }))),
  ({ action }) => action,
);

export interface Anchor {
  stance: string;
  thing: string;
  /** The ordinary word that the thing only qualifies: "plan" in "the Terraform plan". */
  part?: string;
  topic?: Topic;
}

/** A verb that is particular enough is a class of its own. */
function stancesOf(action: string): string[] {
  const classes = classesOf.get(action)?.map(({ name }) => name);
  return classes ?? (OPEN_ENDED_ACTIONS.has(action) ? [] : [action]);
}

function isUnlisted(action: string): boolean {
  return action !== '' && !action.startsWith('!') && !Object.hasOwn(englishActions, action);
}

/** The things that a request is about, as opposed to those that only say which or where. */
function focusOf({ action, object, means }: Clause, terms: string[]): Omit<Anchor, 'stance'>[] {
  const [telling, ...others] = terms.filter((term) => !isOrdinary(term));
  if (!telling) return [];
  // "Add sorting to the invoices" is about sorting.
  if (action === 'create' && terms.length > 1) return [{ thing: object }];
  if (others.length > 0) return unique([object, means]).map((thing) => ({ thing }));
  if (telling === object || telling === means) return [{ thing: telling }];
  // The coupon field is not the coupon table, and "the coupon bug" may be any.
  return object || action === 'remove' ? [{ thing: telling, part: object }] : [];
}

/** Whatever its verb and mood, a direction on wording or figures is for or against each thing that it names. */
function directionsOf({ action, mood, topic }: Clause, terms: string[]): Anchor[] {
  return terms.flatMap((term) => {
    if (term.startsWith('!') || action === 'remove') return { topic, stance: AGAINST, thing: term.replace('!', '') };
    return mood === 'statement' || ASPECTS.has(term) ? [] : { topic, stance: INSISTED, thing: term };
  });
}

/** What a clause clearly asks for, of each thing that it is about. */
export function anchorsOf(clause: Clause): Anchor[] {
  const { action, mood } = clause;
  const terms = clause.terms.split(' ');
  if (clause.topic) return directionsOf(clause, terms);
  if (mood === 'rule' || mood === 'wish') {
    return terms.flatMap((term) => {
      if (term.startsWith('!')) return { stance: action.startsWith('!') ? action : AGAINST, thing: term.slice(1) };
      return mood === 'rule' ? { stance: INSISTED, thing: term } : [];
    });
  }
  if (mood !== 'request') return [];
  const focus = focusOf(clause, terms);
  const anchors = stancesOf(action || 'make').flatMap((stance) => focus.map((each) => ({ ...each, stance })));
  if (isUnlisted(action)) anchors.push({ stance: ITSELF, thing: action });
  // Writing to the same notes is one request. Writing to the same source file is not.
  return anchors.filter(({ stance, thing }) => stance !== 'record' || DOCUMENT.test(thing));
}

/** Whether a clause that names a thing may want `stance` of it. It can then join such a group, but makes none. */
export function agreesWith({ action, mood, object, topic }: Clause, anchor: Anchor): boolean {
  if (topic !== (anchor.topic ?? '')) return false;
  if (topic) return mood === 'statement';
  const { stance, part } = anchor;
  if (stance.startsWith('!')) return false;
  const isForOtherPart = part ? object !== part : isOrdinary(object) && stance !== 'ship';
  if (isForOtherPart) return false;
  // "Remove the casts" and "you cast it again" are what the owner says once "no casts" has been ignored.
  if (stance === AGAINST) return action === 'remove' || (action === '' && mood === 'statement');
  if (mood === 'question') return stance === 'look';
  if (mood !== 'request') return stance === INSISTED && mood !== 'report' && action !== '';
  if (action === 'regenerate' && stance === 'make') return true;
  if (action === 'create') return stance === 'renew' || stance === 'ship';
  return action === '' || isUnlisted(action) || stancesOf(action).includes(stance);
}
