import type { Clause } from '@/harvest/text/clauses';
import { isOrdinary } from '@/harvest/text/ordinary';
import type { Topic } from '@/harvest/text/topic';
import { ASPECTS, OPEN_ENDED_ACTIONS, VERB_CLASSES } from '@/harvest/text/vocabulary/concepts';
import { englishActions } from '@/harvest/text/vocabulary/english-actions';
import { remembering } from '@/lib/base/remember';

/** What a clause wants of a thing: a class of verbs, or one of these. */
export const AGAINST = 'against';
export const INSISTED = 'consult';
/** The thing is the verb itself: "backfill the orders", "we need a backfill". */
const ITSELF = 'make';

const DOCUMENT = /\.(?:md|mdx|txt|rst|org|adoc)$/;

export interface Anchor {
  stance: string;
  thing: string;
  /** The ordinary word that the thing only qualifies: "plan" in "the Terraform plan". */
  part: string;
  topic: Topic;
}

/** A verb that is particular enough is a class of its own. */
const stancesOf = remembering((action): readonly string[] => {
  const classes = Object.entries(VERB_CLASSES).flatMap(([name, actions]) => (actions.includes(action) ? name : []));
  return classes.length > 0 || OPEN_ENDED_ACTIONS.has(action) ? classes : [action];
});

const anchorOn = (thing: string, stance: string, part = '', topic: Topic = ''): Anchor => ({
  stance,
  thing,
  part,
  topic,
});

function isUnlisted(action: string): boolean {
  return action !== '' && !action.startsWith('!') && !Object.hasOwn(englishActions, action);
}

/** The things that a request is about, as opposed to those that only say which or where. */
function focusOf({ action, object, means, terms }: Clause): Pick<Anchor, 'thing' | 'part'>[] {
  const whole = (thing: string) => ({ thing, part: '' });
  const tellingTerms = terms.filter((term) => !isOrdinary(term));
  const telling = tellingTerms[0];
  if (!telling) return [];
  // "Add sorting to the invoices" is about sorting.
  if (action === 'create' && terms.length > 1) return [whole(object)];
  if (tellingTerms.length > 1) return object === means ? [whole(object)] : [whole(object), whole(means)];
  if (telling === object || telling === means) return [whole(telling)];
  // The coupon field is not the coupon table, and "the coupon bug" may be any.
  return object || action === 'remove' ? [{ thing: telling, part: object }] : [];
}

/** Whatever its verb and mood, a direction on wording or figures is for or against each thing that it names. */
function directionsOf({ action, mood, topic, terms }: Clause): Anchor[] {
  return terms.flatMap((term) => {
    if (term.startsWith('!') || action === 'remove') return anchorOn(term.replace('!', ''), AGAINST, '', topic);
    return mood === 'statement' || ASPECTS.has(term) ? [] : anchorOn(term, INSISTED, '', topic);
  });
}

function anchorsOfRequest(clause: Clause): Anchor[] {
  const anchors: Anchor[] = [];
  const stances = stancesOf(clause.action || 'make');
  for (const { thing, part } of stances.length > 0 ? focusOf(clause) : []) {
    // Writing to the same notes is one request. Writing to the same source file is not.
    for (const stance of stances)
      if (stance !== 'record' || DOCUMENT.test(thing)) anchors.push(anchorOn(thing, stance, part));
  }
  if (isUnlisted(clause.action)) anchors.push(anchorOn(clause.action, ITSELF));
  return anchors;
}

/** What a clause clearly asks for, of each thing that it is about. */
export function anchorsOf(clause: Clause): Anchor[] {
  const { action, mood, terms } = clause;
  if (clause.topic) return directionsOf(clause);
  if (mood === 'request') return anchorsOfRequest(clause);
  if (mood !== 'rule' && mood !== 'wish') return [];
  return terms.flatMap((term) => {
    if (term.startsWith('!')) return anchorOn(term.slice(1), action.startsWith('!') ? action : AGAINST);
    return mood === 'rule' ? anchorOn(term, INSISTED) : [];
  });
}

/** Whether a clause that names a thing may want `stance` of it. It can then join such a group, but makes none. */
export function agreesWith({ action, mood, object, topic }: Clause, anchor: Anchor): boolean {
  if (topic !== anchor.topic) return false;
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
  return action === '' || stancesOf(action).includes(stance);
}
